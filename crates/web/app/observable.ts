import { useLayoutEffect, useReducer } from 'preact/hooks';

/** A value that lives outside the components, and tells them when it changes. */
export class Observable<T> {
  readonly #listeners = new Set<() => void>();
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set(value: T): void {
    this.#value = value;
    for (const listener of [...this.#listeners]) listener();
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

/** A function that renders the calling component again. */
export function useRefresh(): () => void {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  return () => refresh(undefined);
}

/** The current value; the component renders again when it changes. */
export function useObservable<T>(observable: Observable<T>): T {
  const refresh = useRefresh();
  const rendered = observable.value;
  useLayoutEffect(() => {
    if (observable.value !== rendered) refresh();
    return observable.subscribe(refresh);
  }, [observable]);
  return rendered;
}
