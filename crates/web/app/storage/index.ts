// Versioned values in localStorage. What cannot be written stays in memory, and is tried again.

import { Observable } from '../observable';

const PREFIX = 'board/';
const VERSION = 1;

export type StorageTrouble = 'full' | 'blocked';

/** Why some values are in memory only; null while everything is stored. */
export const storageTrouble = new Observable<StorageTrouble | null>(null);

/** A value that is in memory only. */
interface Unsaved {
  text: string;
  /** What was stored when this tab began to differ. Anything else there is newer. */
  base: string | null;
  /** The folder that takes it as an item of its own, if its key has a newer value by then. */
  folder: string | undefined;
}

const unsaved = new Map<string, Unsaved>();

export interface StoredValue<T> {
  /** Null where nothing is stored, or where it is damaged or from a newer version. */
  read(): T | null;
  /** The text as it is stored, readable or not. */
  raw(): string | null;
  write(value: T): void;
  /** Returns the function that brings the value back, unless it has been written since. */
  remove(): () => void;
  /** Calls `listener` when another tab changes the value. Returns the function that ends that. */
  subscribe(listener: () => void): () => void;
}

type Check<T> = (it: unknown) => it is T;

/** A setting, of which the latest value is all that matters. */
export function storedValue<T>(name: string, isValid: Check<T>): StoredValue<T> {
  return stored(name, isValid, undefined);
}

/** A piece of someone's work. If two tabs come to differ on it, both versions are kept. */
export function storedItem<T>(folder: string, id: string, isValid: Check<T>): StoredValue<T> {
  return stored(folder + id, isValid, folder);
}

/** An id that no item of the folder has. */
export function newId(folder: string): string {
  const taken = storedNames(folder);
  let id = Date.now().toString(36);
  do id += Math.random().toString(36).slice(2, 8);
  while (taken.includes(id));
  return id;
}

export interface Place<T> {
  read(): T | null;
  write(place: T): void;
}

/** Where this tab was in something. It outlasts a reload, and no other tab sees it. */
export function placeInTab<T>(name: string): Place<T> {
  return {
    read: () => attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + name) ?? 'null') as T),
    write: (place) => attempt(() => sessionStorage.setItem(PREFIX + name, JSON.stringify(place))),
  };
}

function stored<T>(name: string, isValid: Check<T>, folder: string | undefined): StoredValue<T> {
  const key = PREFIX + name;
  const raw = (): string | null => {
    giveWay(key);
    return unsaved.get(key)?.text ?? inStorage(key);
  };
  const read = (): T | null => {
    const value = attempt((): unknown => JSON.parse(raw() ?? 'null'));
    return isRecord(value) && value.version === VERSION && isValid(value.value)
      ? value.value
      : null;
  };
  return {
    raw,
    read,
    write(value) {
      const old = raw();
      // A newer version of the page may be able to read what this one cannot.
      if (old !== null && read() === null) hold(`${PREFIX}unread/${name}`, old, undefined);
      hold(key, JSON.stringify({ version: VERSION, value }), folder);
      flush();
      if (folder) askToPersist();
    },
    remove() {
      const old = raw();
      unsaved.delete(key);
      attempt(() => localStorage.removeItem(key));
      flush();
      return () => {
        if (old !== null && raw() === null) hold(key, old, folder);
        flush();
      };
    },
    subscribe: (listener) => onChangeElsewhere((changed) => changed === key, listener),
  };
}

function inStorage(key: string): string | null {
  return attempt(() => localStorage.getItem(key));
}

function hold(key: string, text: string, folder: string | undefined): void {
  unsaved.set(key, { text, base: inStorage(key), folder });
}

/** An unsaved value never replaces what another tab has stored or deleted since. */
function giveWay(key: string): void {
  const own = unsaved.get(key);
  if (!own) return;
  const theirs = inStorage(key);
  if (theirs === own.base) return;
  unsaved.delete(key);
  const { folder, text } = own;
  if (folder && theirs !== null && theirs !== text) {
    hold(PREFIX + folder + newId(folder), text, folder);
    queueMicrotask(flush);
  }
}

/** The names in a folder such as `games/`, without the folder. */
export function storedNames(folder: string): string[] {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
  const start = PREFIX + folder;
  return [...keys].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** Calls `listener` when another tab changes anything. */
export function subscribeToStorage(listener: () => void): () => void {
  return onChangeElsewhere((key) => key.startsWith(PREFIX), listener);
}

/** Milliseconds since 1970. */
export function isTime(value: unknown): value is number {
  return typeof value === 'number' && !Number.isNaN(new Date(value).getTime());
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
  [...unsaved.keys()].forEach(giveWay);
  for (const [key, { text }] of unsaved) {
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

let hasAskedToPersist = false;

/** A browser may clear what it has not agreed to keep. Some ask the user, so this waits for work. */
function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  void attempt(() => navigator.storage.persist().catch(() => false));
}

function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

// iOS ends a hidden page with no further event.
document.addEventListener('visibilitychange', flush);

addEventListener('beforeunload', (event) => {
  flush();
  if (unsaved.size > 0) event.preventDefault();
});
