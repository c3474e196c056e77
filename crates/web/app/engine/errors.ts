import type { Refusal } from '../../pkg/board.js';

/** Whether the rules turned a request down. The message then says why, in the player's words. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === 'Refusal';
}

/** Whether a request to a worker ended because its signal was aborted. */
export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}
