// Each game is a stored value of its own, so two tabs with two games never write over each other.

import { Session, type Side } from '../engine';
import { type StoredValue, newId, isRecord, isTime, storedItem, storedNames } from '../storage';

const FOLDER = 'games/';

export interface SavedGame {
  /** As `Session.store` wrote it. It stays text: parsing would round its 64-bit seed. */
  session: string;
  /** When it last changed, in milliseconds since 1970. */
  updated: number;
  teaching: boolean;
  flipped: boolean;
  /** The side that the lots gave, if they were drawn. */
  lots: Side | null;
}

function isSavedGame(it: unknown): it is SavedGame {
  return (
    isRecord(it) &&
    typeof it.session === 'string' &&
    isTime(it.updated) &&
    typeof it.teaching === 'boolean' &&
    typeof it.flipped === 'boolean' &&
    (it.lots === null || it.lots === 'white' || it.lots === 'black')
  );
}

export function savedGame(id: string): StoredValue<SavedGame> {
  return storedItem(FOLDER, id, isSavedGame);
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

/** Stores a new game, and returns its id. */
export function addGame(session: Session, how: Omit<SavedGame, 'session' | 'updated'>): string {
  const id = newId(FOLDER);
  savedGame(id).write({ ...how, session: session.store(), updated: Date.now() });
  return id;
}

/** The latest first, and the unreadable last. */
export function savedGameIds(): string[] {
  return storedNames(FOLDER)
    .map((id) => ({ id, updated: savedGame(id).read()?.updated ?? 0 }))
    .sort((a, b) => b.updated - a.updated)
    .map((it) => it.id);
}

/** Null for a game that is missing, damaged, or stored by a newer version. */
export function openGame(id: string): { saved: SavedGame; session: Session } | null {
  const saved = savedGame(id).read();
  try {
    return saved && { saved, session: Session.restore(saved.session) };
  } catch {
    return null;
  }
}

/** Asks a session one question, and gives its memory back. */
export function withSession<T>(session: Session, ask: (session: Session) => T): T {
  try {
    return ask(session);
  } finally {
    session.free();
  }
}

export function gamesAsPdn(): string[] {
  return savedGameIds().flatMap((id) => {
    const game = openGame(id);
    return game ? [withSession(game.session, (it) => it.toPdn())] : [];
  });
}
