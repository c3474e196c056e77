// What the page and a worker say to each other.

import type { Language, SquareNames } from '../../pkg/board.js';

/** What a task can do while it runs. */
export interface TaskContext<Progress = never> {
  report: (progress: Progress) => void;
  /** Lets the page's messages in, and throws if one of them stopped the task. */
  breathe: () => Promise<void>;
}

export type ToWorker =
  | { kind: 'load'; module: WebAssembly.Module }
  | { kind: 'run'; task: string; input: unknown; words: [Language, SquareNames] }
  | { kind: 'stop' };

export type FromWorker =
  | { kind: 'progress'; progress: unknown }
  | { kind: 'done'; output: unknown }
  // Cloning an error would lose its name and its code.
  | { kind: 'failed'; name: string; message: string; code: string | undefined };
