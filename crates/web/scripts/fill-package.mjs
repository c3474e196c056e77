// `npm pack` runs this: it copies the module from pkg/ into the package, with its licences.

import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { URL, fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

if (!existsSync('pkg/board_bg.wasm')) {
  process.stderr.write('The module is not built. Run `npm run wasm` in crates/web first.\n');
  process.exit(1);
}

mkdirSync('npm/dist', { recursive: true });
for (const name of ['board.js', 'board.d.ts', 'board_bg.wasm']) {
  copyFileSync(`pkg/${name}`, `npm/dist/${name}`);
}
for (const name of ['LICENSE-APACHE', 'LICENSE-MIT']) {
  copyFileSync(`../../${name}`, `npm/dist/${name}`);
}

// The package loads the module itself, and the loader's types would need the browser's.
const [api = ''] = readFileSync('pkg/board.d.ts', 'utf8').split('export type InitInput');
writeFileSync('npm/dist/index.d.ts', `/// <reference lib="esnext.disposable" />\n${api}`);
const names = [...api.matchAll(/^export (?:class|function) (\w+)/gm)].map(([, name]) => name);
writeFileSync('npm/dist/api.js', `export { ${names.join(', ')} } from './board.js';\n`);
