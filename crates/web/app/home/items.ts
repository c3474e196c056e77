// All that is stored in this browser, as the first page lists it.

import { opponentName, turnText } from '../correspondence/LinkStatus';
import { openCopy, savedCopy, savedCopyIds } from '../correspondence/saved';
import { type BoardView, type SessionView, say } from '../engine';
import { playerName } from '../play/PlayerBar';
import { opposite } from '../play/live-game';
import { openGame, savedGame, savedGameIds, withSession } from '../play/saved-games';
import { hrefOf } from '../shell/router';
import type { StoredValue } from '../storage';
import { describeAnalysis, savedAnalysis, savedAnalysisIds } from '../study';
import { text } from './messages';

export interface Summary {
  board: BoardView;
  flipped: boolean;
  title: string;
  /** Who plays. */
  players?: string;
  moves: number;
  status?: string;
  isUnfinished?: boolean;
}

export interface Item {
  href: string;
  stored: Pick<StoredValue<unknown>, 'raw' | 'remove'>;
  updated: number;
  /** Null where it cannot be read. */
  summarise(): Summary | null;
}

export function gameItems(): Item[] {
  return latestFirst([
    ...itemsOf('play', savedGameIds(), savedGame, gameSummary),
    ...itemsOf('link', savedCopyIds(), savedCopy, copySummary),
  ]);
}

export function analysisItems(): Item[] {
  return latestFirst(itemsOf('analysis', savedAnalysisIds(), savedAnalysis, describeAnalysis));
}

function itemsOf<T extends { updated: number }>(
  path: string,
  ids: string[],
  storedAt: (id: string) => StoredValue<T>,
  summaryOf: (id: string) => Summary | null,
): Item[] {
  return ids.map((id) => ({
    href: hrefOf(path, { id }),
    stored: storedAt(id),
    updated: storedAt(id).read()?.updated ?? 0,
    summarise: () => summaryOf(id),
  }));
}

function latestFirst(items: Item[]): Item[] {
  return items.sort((a, b) => b.updated - a.updated);
}

function gameSummary(id: string): Summary | null {
  const game = openGame(id);
  if (!game) return null;
  const view = withSession(game.session, (it) => it.view());
  const players = view.lonePerson ? playerName(view, opposite(view.lonePerson)) : text().twoPlayers;
  return { ...sessionSummary(view), flipped: game.saved.flipped, players };
}

function copySummary(id: string): Summary | null {
  const game = openCopy(id);
  if (!game) return null;
  const own = game.view();
  const view = withSession(game.session(), (it) => it.view());
  game.free();
  const status = turnText(own, view);
  return {
    ...sessionSummary(view),
    flipped: own.side === 'black',
    players: [text().byLinks, opponentName(own)].filter(Boolean).join(' · '),
    status: view.outcome && own.mustSend ? `${status} ${text().unsent}` : status,
    isUnfinished: !view.outcome || own.mustSend,
  };
}

function sessionSummary({ board, moves, status, outcome }: SessionView): Omit<Summary, 'flipped'> {
  return {
    board,
    title: say(`title-${board.game}`),
    moves: new Set(moves.map((it) => it.number)).size,
    status,
    isUnfinished: !outcome,
  };
}
