// Versioned values in localStorage. What cannot be written stays in memory, and is tried again.

import { Observable } from '../observable';

const PREFIX = 'board/';
const VERSION = 1;

export type StorageTrouble = 'full' | 'blocked';

/** Why some values are in memory only; null while everything is stored. */
export const storageTrouble = new Observable<StorageTrouble | null>(null);

const unsaved = new Map<string, string>();

export interface StoredValue<T> {
  /** Null where nothing is stored, or where it is damaged or from a newer version. */
  read(): T | null;
  /** The text as it is stored, readable or not. */
  raw(): string | null;
  write(value: T): void;
  remove(): void;
  /** Calls `listener` when another tab changes the value. Returns the function that ends that. */
  subscribe(listener: () => void): () => void;
}

export function storedValue<T>(name: string, isValid: (it: unknown) => it is T): StoredValue<T> {
  const key = PREFIX + name;
  const raw = (): string | null => unsaved.get(key) ?? attempt(() => localStorage.getItem(key));
  const read = (): T | null => {
    const stored = attempt((): unknown => JSON.parse(raw() ?? 'null'));
    return isRecord(stored) && stored.version === VERSION && isValid(stored.value)
      ? stored.value
      : null;
  };
  return {
    raw,
    read,
    write(value) {
      const old = raw();
      // A newer version of the page may be able to read what this one cannot.
      if (old !== null && read() === null) unsaved.set(`${PREFIX}unread/${name}`, old);
      unsaved.set(key, JSON.stringify({ version: VERSION, value }));
      flush();
    },
    remove() {
      unsaved.delete(key);
      attempt(() => localStorage.removeItem(key));
      flush();
    },
    subscribe: (listener) => onChangeElsewhere((changed) => changed === key, listener),
  };
}

/** The names in a folder such as `games/`, without the folder. */
export function storedNames(folder: string): string[] {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
  const start = PREFIX + folder;
  return [...keys].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** Calls `listener` when another tab changes anything in a folder. */
export function subscribeToFolder(folder: string, listener: () => void): () => void {
  return onChangeElsewhere((key) => key.startsWith(PREFIX + folder), listener);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function onChangeElsewhere(matches: (key: string) => boolean, listener: () => void): () => void {
  const onStorage = ({ key }: StorageEvent): void => {
    if (key === null || matches(key)) listener();
  };
  addEventListener('storage', onStorage);
  return () => removeEventListener('storage', onStorage);
}

function flush(): void {
  let trouble: StorageTrouble | null = null;
  for (const [key, text] of unsaved) {
    try {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
      trouble = isFull ? 'full' : 'blocked';
    }
  }
  if (trouble !== storageTrouble.value) storageTrouble.set(trouble);
}

function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

addEventListener('beforeunload', (event) => {
  flush();
  if (unsaved.size > 0) event.preventDefault();
});
