import init from './dist/board.js';

await init();

export * from './dist/api.js';
