// A worker that runs one task at a time, for a `WorkerClient`.

import { initSync, setWords } from '../../pkg/board.js';
import { isRefusal } from './errors';
import type { FromWorker, TaskContext, ToWorker } from './protocol';
import { collectionTasks, reviewTasks, searchTasks } from './tasks';

const tasks = { ...searchTasks, ...reviewTasks, ...collectionTasks };

export type Tasks = typeof tasks;

let isStopped = false;

function send(message: FromWorker): void {
  postMessage(message);
}

const context: TaskContext<unknown> = {
  report: (progress) => {
    send({ kind: 'progress', progress });
  },
  breathe: async () => {
    await new Promise((resume) => setTimeout(resume));
    if (isStopped) {
      throw new DOMException('The task was stopped.', 'AbortError');
    }
  },
};

async function run(request: Extract<ToWorker, { kind: 'run' }>): Promise<void> {
  isStopped = false;
  try {
    setWords(...request.words);
    const task = tasks[request.task as keyof Tasks] as (
      input: unknown,
      context: unknown,
    ) => unknown;
    send({ kind: 'done', output: await task(request.input, context) });
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    send({ kind: 'failed', name, message, code: isRefusal(error) ? error.code : undefined });
  }
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  switch (data.kind) {
    case 'load':
      initSync({ module: data.module });
      break;
    case 'run':
      void run(data);
      break;
    case 'stop':
      isStopped = true;
      break;
  }
});
