// The games by links in this browser. A game has two copies once a link has departed from it.

import { Correspondence, type CorrespondenceView } from '../engine';
import { withSession } from '../play/saved-games';
import { type StoredValue, isRecord, isTime, newId, storedItem, storedNames } from '../storage';

const FOLDER = 'correspondence/';

export interface SavedCopy {
  /** As `Correspondence.store` wrote it. */
  correspondence: string;
  /** When it last changed, in milliseconds since 1970. */
  updated: number;
}

export type Arrival = ReturnType<Correspondence['receive']> | 'first';

function isSavedCopy(it: unknown): it is SavedCopy {
  return isRecord(it) && typeof it.correspondence === 'string' && isTime(it.updated);
}

export function savedCopy(id: string): StoredValue<SavedCopy> {
  return storedItem(FOLDER, id, isSavedCopy);
}

export function savedCopyIds(): string[] {
  return storedNames(FOLDER).sort();
}

/** Null for a copy that is missing, damaged, or stored by a newer version. */
export function openCopy(id: string): Correspondence | null {
  const saved = savedCopy(id).read();
  try {
    return saved && Correspondence.restore(saved.correspondence);
  } catch {
    return null;
  }
}

export function storeCopy(id: string, game: Correspondence): void {
  const correspondence = game.store();
  if (correspondence === savedCopy(id).read()?.correspondence) return;
  savedCopy(id).write({ correspondence, updated: Date.now() });
}

function addCopy(game: Correspondence): string {
  const id = newId(FOLDER);
  storeCopy(id, game);
  return id;
}

function copiesOf({ id: gameId }: CorrespondenceView): { id: string; game: Correspondence }[] {
  return savedCopyIds().flatMap((id) => {
    const game = openCopy(id);
    return game?.view().id === gameId ? [{ id, game }] : [];
  });
}

/** Stores a game that starts here, unless the opponent has started it first. Returns its id. */
export function keepNewGame(game: Correspondence): string {
  return copiesOf(game.view())[0]?.id ?? addCopy(game);
}

/** Takes a link into the copy that it fits, or else keeps it as another. */
export function receiveLink(link: string): { id: string; arrival: Arrival } {
  const joined = Correspondence.join(link);
  let departed: Correspondence | undefined;
  for (const { id, game } of copiesOf(joined.view())) {
    const arrival = game.receive(link);
    departed = game.takeDeparted();
    if (departed) continue;
    storeCopy(id, game);
    return { id, arrival };
  }
  return { id: addCopy(departed ?? joined), arrival: departed ? 'departs' : 'first' };
}

export function copiesAsPdn(): string[] {
  return savedCopyIds().flatMap((id) => {
    const game = openCopy(id);
    return game ? [withSession(game.session(), (it) => it.toPdn())] : [];
  });
}
