// All that the screens use of the Rust side.

export * from '../../pkg/board.js';
export { WorkerClient } from './client';
export { engine } from './engine';
export { isAbort, isRefusal } from './errors';
export { loadBoard, setWords } from './module';
