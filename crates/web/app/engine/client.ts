// The page's side of a worker.
//
// Shared memory needs headers that a static host does not send, so a busy worker cannot be told
// anything. A task that does not stop by itself within a moment is ended with its worker, and the
// next one gets a new worker from the module that is already compiled.

import { compiledModule, currentWords } from './module';
import type { FromWorker, TaskContext, ToWorker } from './protocol';
import type { Tasks } from './worker';

/** How long a stopped task has to end by itself, which saves the worker's table. */
const GRACE_MS = 150;

type Input<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
type Output<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;
type Progress<Name extends keyof Tasks> =
  Parameters<Tasks[Name]> extends [unknown, TaskContext<infer Reported>] ? Reported : never;

interface Request {
  task: string;
  input: unknown;
  signal: AbortSignal | undefined;
  onProgress: (progress: unknown) => void;
}

function aborted(): DOMException {
  return new DOMException('The request was stopped.', 'AbortError');
}

/** Runs tasks in a worker of its own, in the order in which they are asked for. */
export class WorkerClient {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Once `signal` is aborted, this rejects at once and reports no more progress. */
  run<Name extends keyof Tasks>(
    task: Name,
    input: Input<Name>,
    signal?: AbortSignal,
    onProgress?: (progress: Progress<Name>) => void,
  ): Promise<Output<Name>> {
    const request: Request = {
      task,
      input,
      signal,
      onProgress: (progress) => onProgress?.(progress as Progress<Name>),
    };
    const ended = this.#queue.then(() => this.#execute(request)) as Promise<Output<Name>>;
    this.#queue = ended.catch(() => undefined);
    return new Promise((resolve, reject) => {
      const abort = () => {
        reject(aborted());
      };
      if (signal?.aborted) {
        abort();
      }
      signal?.addEventListener('abort', abort);
      void ended.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
    });
  }

  /** As `run`, for a worker that must keep its work: `signal` only drops a task that still waits. */
  async ask<Name extends keyof Tasks>(
    task: Name,
    input: Input<Name>,
    signal: AbortSignal,
  ): Promise<Output<Name>> {
    await this.#queue;
    if (signal.aborted) throw aborted();
    return this.run(task, input);
  }

  /** Ends the worker once its tasks are done, which is the only way to free its memory. */
  close(): void {
    this.#queue = this.#queue.then(() => {
      this.#terminate();
    });
  }

  #terminate(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #execute({ task, input, signal, onProgress }: Request): Promise<unknown> {
    const module = await compiledModule();
    if (signal?.aborted) {
      throw aborted();
    }
    const worker = (this.#worker ??= startWorker(module));
    let grace: ReturnType<typeof setTimeout> | undefined;
    const listening = new AbortController();

    const answered = new Promise((resolve, reject) => {
      const giveUp = (error: Error) => {
        this.#terminate();
        reject(error);
      };
      const stop = () => {
        send(worker, { kind: 'stop' });
        grace = setTimeout(giveUp, GRACE_MS, aborted());
      };
      signal?.addEventListener('abort', stop, { signal: listening.signal });
      worker.onerror = (event) => {
        giveUp(new Error(event.message || 'The worker could not be started.'));
      };
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === 'done') {
          resolve(data.output);
        } else if (data.kind === 'failed') {
          const error = Object.assign(new Error(data.message), {
            name: data.name,
            code: data.code,
          });
          // After any other failure, the module's memory is not to be trusted.
          (['Refusal', 'AbortError'].includes(data.name) ? reject : giveUp)(error);
        } else if (!signal?.aborted) {
          onProgress(data.progress);
        }
      };
      send(worker, { kind: 'run', task, input, words: currentWords() });
    });
    return answered.finally(() => {
      clearTimeout(grace);
      listening.abort();
    });
  }
}

function startWorker(module: WebAssembly.Module): Worker {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  send(worker, { kind: 'load', module });
  return worker;
}

function send(worker: Worker, message: ToWorker): void {
  worker.postMessage(message);
}
