import { useEffect, useState } from 'preact/hooks';

import { isAbort } from '../engine';
import { notifyError } from '../ui';

export interface Answer<T> {
  /** The latest answer, which stays until the next one comes. */
  value: T | undefined;
  /** Whether it answers the current question. */
  isFresh: boolean;
}

/** What a worker answers. It is asked again whenever `inputs` change, and not at all if `ask` is null. */
export function useAnswer<T>(
  ask: ((signal: AbortSignal, report: (value: T) => void) => Promise<unknown>) | null,
  inputs: unknown[],
): Answer<T> {
  const [latest, setLatest] = useState<{ value: T; inputs: unknown[] }>();
  useEffect(() => {
    if (!ask) return;
    const asking = new AbortController();
    const report = (value: T): void => {
      if (!asking.signal.aborted) setLatest({ value, inputs });
    };
    ask(asking.signal, report).catch(notifyUnlessAborted);
    return () => asking.abort();
  }, [ask === null, ...inputs]);
  const isFresh = latest?.inputs.every((input, index) => input === inputs[index]) ?? false;
  return { value: latest?.value, isFresh };
}

export function notifyUnlessAborted(error: unknown): void {
  if (!isAbort(error)) notifyError(error);
}
