// The file that is open. It outlives the screen and a reload, and so does the place in it.

import { Analysis, type CollectionView, type Position, Session, WorkerClient } from '../../engine';
import { Observable } from '../../observable';
import { linkTo } from '../../shell/links';
import { navigate } from '../../shell/router';
import { placeInTab } from '../../storage';
import { notify } from '../../ui';
import { Walk } from '../walk';
import { type KeptFile, forgetFile, keepFile, keptFile } from './kept-file';
import { text } from './messages';

interface PlaceInFile {
  opened: KeptFile['opened'];
  tab: 'games' | 'openings';
  search: string;
  /** The page of the whole list, from 0. */
  page: number;
  /** The page of the explorer's list, and the position that it is for. */
  explored: { fen: string; page: number };
  flipped: boolean;
}

export interface Archive extends PlaceInFile {
  name: string;
  /** It holds the games. */
  worker: WorkerClient;
  contents: CollectionView;
  /** The way through the openings. */
  walk: Walk;
}

type OnProgress = (done: number) => void;

export const archive = new Observable<Archive | null>(null);

const lastPlace = placeInTab<PlaceInFile & { analysis: string }>('file');

function rememberPlace(): void {
  if (!archive.value) return;
  const { opened, tab, search, page, explored, flipped, walk } = archive.value;
  const analysis = walk.analysis.store();
  lastPlace.write({ opened, tab, search, page, explored, flipped, analysis });
}

archive.subscribe(rememberPlace);

export function changeArchive(change: Partial<Archive>): void {
  if (archive.value) archive.set({ ...archive.value, ...change });
}

export function exploring(start: Position): Pick<Archive, 'walk' | 'flipped'> {
  const analysis = new Analysis(new Session(start));
  return { walk: walkThrough(analysis), flipped: analysis.notation().firstToMove === 'black' };
}

function walkThrough(analysis: Analysis): Walk {
  const walk = new Walk(analysis);
  walk.changes.subscribe(rememberPlace);
  return walk;
}

/** Opens a file that the user gives, and keeps it. */
export async function openArchive(
  name: string,
  file: Blob,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<void> {
  const given = { name, file, opened: Date.now() };
  const isListed = await read(given, signal, onProgress);
  if (isListed && !(await keepFile(given))) notify(text().notKept);
}

/** Opens the file that was kept, if there is one. */
export async function reopenArchive(signal: AbortSignal, onProgress: OnProgress): Promise<void> {
  const kept = await keptFile();
  if (kept) await read(kept, signal, onProgress);
}

export async function closeArchive(): Promise<void> {
  await forgetFile();
  archive.value?.worker.close();
  archive.set(null);
}

/**
 * Reads a file in a worker of its own, so the one that is open stays if this one fails. Returns
 * whether it is listed: a lone game with nothing to remark goes straight to the analysis board.
 */
async function read(kept: KeptFile, signal: AbortSignal, onProgress: OnProgress): Promise<boolean> {
  const worker = new WorkerClient();
  let unwanted: WorkerClient | undefined = worker;
  try {
    const contents = await worker.run('read', kept.file, signal, onProgress);
    const [start] = contents.starts;
    if (!start) return false;
    if (contents.games === 1 && contents.badGames === 0 && contents.notes.length === 0) {
      await openGame(worker, 0, 0);
      return false;
    }
    const place = placeIn(kept, start);
    unwanted = archive.value?.worker;
    archive.set({ name: kept.name, worker, contents, ...place });
    return true;
  } finally {
    unwanted?.close();
  }
}

function placeIn({ opened }: KeptFile, start: Position): PlaceInFile & Pick<Archive, 'walk'> {
  const last = lastPlace.read();
  if (last?.opened === opened) {
    return { ...last, walk: walkThrough(Analysis.restore(last.analysis)) };
  }
  const explored = { fen: start.fen, page: 0 };
  return { opened, tab: 'games', search: '', page: 0, explored, ...exploring(start) };
}

export async function openGame(worker: WorkerClient, index: number, ply: number): Promise<void> {
  navigate(linkTo('analysis', { kind: 'game', pdn: await worker.run('game', index), ply }));
}
