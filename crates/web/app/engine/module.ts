// The WebAssembly module, compiled once for the page and its workers.

import init, { setWords as setOwnWords } from '../../pkg/board.js';
import type { Language, SquareNames } from '../../pkg/board.js';
import moduleUrl from '../../pkg/board_bg.wasm?url';

let compiled: Promise<WebAssembly.Module> | undefined;
let chosenWords: [Language, SquareNames] = ['en', 'numbers'];

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(moduleUrl);
  if (!response.ok) {
    throw new Error(`${moduleUrl}: ${String(response.status)} ${response.statusText}`);
  }
  // Streaming needs the right type, which not every static host sends.
  return response.headers.get('Content-Type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

export function compiledModule(): Promise<WebAssembly.Module> {
  compiled ??= compile();
  return compiled;
}

/** Makes the rules ready. Nothing else of the module may be called before. */
export async function loadBoard(): Promise<void> {
  await init({ module_or_path: await compiledModule() });
}

/** Chooses the language of every later text, the workers' too, and the names of the squares. */
export function setWords(language: Language, squareNames: SquareNames): void {
  setOwnWords(language, squareNames);
  chosenWords = [language, squareNames];
}

export function currentWords(): [Language, SquareNames] {
  return chosenWords;
}
