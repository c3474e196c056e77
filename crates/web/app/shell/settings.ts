import { type Language, setWords } from '../engine';
import { Observable, useObservable } from '../observable';
import { isRecord, storedValue } from '../storage';

export interface Settings {
  language: Language;
  theme: 'system' | 'light' | 'dark';
  /** How the squares of checkers are named. */
  squareNames: 'numbers' | 'algebraic';
  sound: boolean;
}

/** Only what the player has chosen is stored, so the rest goes on following the browser. */
const stored = storedValue('settings', isRecord);

function load(): Settings {
  const chosen = stored.read() ?? {};
  const spoken = navigator.languages.find((tag) => /^(en|ru)\b/.test(tag))?.slice(0, 2);
  return {
    language: (chosen.language ?? spoken) === 'ru' ? 'ru' : 'en',
    theme: chosen.theme === 'light' || chosen.theme === 'dark' ? chosen.theme : 'system',
    squareNames: chosen.squareNames === 'algebraic' ? 'algebraic' : 'numbers',
    sound: chosen.sound !== false,
  };
}

export const settings = new Observable(load());

export function useSettings(): Settings {
  return useObservable(settings);
}

export function changeSettings(change: Partial<Settings>): void {
  stored.write({ ...stored.read(), ...change });
  apply();
}

/** Puts the settings to work, and follows other tabs. The wasm must be loaded. */
export function startSettings(): void {
  apply();
  stored.subscribe(apply);
}

function apply(): void {
  const current = load();
  setWords(current.language, current.squareNames);
  document.documentElement.lang = current.language;
  document.documentElement.dataset.theme = current.theme;
  settings.set(current);
}
