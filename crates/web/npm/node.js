import { readFileSync } from 'node:fs';

import { initSync } from './dist/board.js';

initSync({ module: readFileSync(new URL('dist/board_bg.wasm', import.meta.url)) });

export * from './dist/api.js';
