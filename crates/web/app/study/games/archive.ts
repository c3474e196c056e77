// The file that is open. It outlives the screen, so coming back from a game finds the same place.

import { Analysis, type CollectionView, type Position, Session, WorkerClient } from '../../engine';
import { Observable } from '../../observable';
import { linkTo } from '../../shell/links';
import { navigate } from '../../shell/router';
import { Walk } from '../walk';

export interface Archive {
  name: string;
  /** It holds the games. */
  worker: WorkerClient;
  contents: CollectionView;
  tab: 'games' | 'openings';
  search: string;
  /** The page of the whole list, from 0. */
  page: number;
  /** The way through the openings. */
  walk: Walk;
  flipped: boolean;
}

export const archive = new Observable<Archive | null>(null);

export function changeArchive(change: Partial<Archive>): void {
  if (archive.value) archive.set({ ...archive.value, ...change });
}

export function exploring(start: Position): Pick<Archive, 'walk' | 'flipped'> {
  const analysis = new Analysis(new Session(start));
  return { walk: new Walk(analysis), flipped: analysis.notation().firstToMove === 'black' };
}

/**
 * Reads a file in a worker of its own, so the one that is open stays if this one fails.
 * A lone game with nothing to remark goes straight to the analysis board.
 */
export async function openArchive(
  name: string,
  file: Blob,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<void> {
  const worker = new WorkerClient();
  let unwanted: WorkerClient | undefined = worker;
  try {
    const contents = await worker.run('read', file, signal, onProgress);
    const [start] = contents.starts;
    if (!start) return;
    if (contents.games === 1 && contents.badGames === 0 && contents.notes.length === 0) {
      await openGame(worker, 0, 0);
      return;
    }
    unwanted = archive.value?.worker;
    archive.set({ name, worker, contents, tab: 'games', search: '', page: 0, ...exploring(start) });
  } finally {
    unwanted?.close();
  }
}

export async function openGame(worker: WorkerClient, index: number, ply: number): Promise<void> {
  navigate(linkTo('analysis', { kind: 'game', pdn: await worker.run('game', index), ply }));
}
