// The last file that was opened, kept for a reload. It may be far too large for localStorage.

import { createStore, del, get, set } from 'idb-keyval';

const KEY = 'open';

export interface KeptFile {
  name: string;
  file: Blob;
  /** When it was opened, which tells it from any other. */
  opened: number;
}

let store: ReturnType<typeof createStore> | undefined;
const files = (): ReturnType<typeof createStore> => (store ??= createStore('board', 'files'));

/** Returns whether the browser has taken it. If not, no earlier file is left in its place. */
export async function keepFile(kept: KeptFile): Promise<boolean> {
  try {
    await del(KEY, files());
    await set(KEY, kept, files());
    return true;
  } catch {
    return false;
  }
}

export async function keptFile(): Promise<KeptFile | undefined> {
  try {
    return await get<KeptFile>(KEY, files());
  } catch {
    return undefined;
  }
}

export async function forgetFile(): Promise<void> {
  if (await keptFile()) await del(KEY, files());
}
