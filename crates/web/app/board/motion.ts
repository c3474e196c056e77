// How the pieces get from one view to the next.

import type { BoardView, Move, Piece, Square } from '../engine';
import { centreOf, distance } from './geometry';

export const HOP_MS = 230;

export interface Motion {
  /** Each ends on the square of the piece that travels it. */
  routes: (readonly Square[])[];
  /** Captured pieces, each with the hop that passes over it. */
  taken: { piece: Piece; hop: number }[];
  /** Whether a move, or a hop of one, is being made. */
  isMove: boolean;
}

export const STILL: Motion = { routes: [], taken: [], isMove: false };

/** More pieces than this in new places are another position, which appears at once. */
const MOST_SLIDES = 4;

export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/** The milliseconds for which the board shows a move being made. */
export function moveDuration(move: Move): number {
  return prefersStillness() ? 0 : (move.route.length - 1) * HOP_MS;
}

/** The pieces as they are seen: the one in hand stands where it has hopped to. */
export function shownPieces({ pieces, entry }: BoardView): Piece[] {
  const current = entry.squares.at(-1);
  return pieces.map((it) =>
    current && it.square === entry.squares[0] ? { ...it, square: current } : it,
  );
}

export function motionBetween(before: BoardView, after: BoardView): Motion {
  if (before.game !== after.game) return STILL;
  if (after.lastMove && leadsTo(before, after.lastMove, after)) {
    const { route, captured } = after.lastMove;
    const entered = before.entry.squares;
    const hopsMade = entered.every((it, at) => it === route[at])
      ? Math.max(0, entered.length - 1)
      : 0;
    return {
      routes: [route.slice(hopsMade)],
      taken: captured.map((piece, hop) => ({ piece, hop: hop - hopsMade })),
      isMove: true,
    };
  }
  if (before.lastMove && leadsTo(after, before.lastMove, before)) {
    return { ...STILL, routes: [before.lastMove.route.toReversed()] };
  }
  const isMove = after.entry.squares.length > Math.max(1, before.entry.squares.length);
  return { ...STILL, routes: slides(shownPieces(before), shownPieces(after)), isMove };
}

function leadsTo(before: BoardView, move: Move, after: BoardView): boolean {
  if (before.sideToMove !== move.side || after.sideToMove === move.side) return false;
  const emptied = [move.route[0], ...move.captured.map((it) => it.square)];
  const kept = before.pieces.map((it) => it.square).filter((it) => !emptied.includes(it));
  const expected = [...kept, move.route.at(-1)];
  return (
    expected.sort().join() ===
    after.pieces
      .map((it) => it.square)
      .sort()
      .join()
  );
}

/** Brings each piece that has appeared from the nearest one of its side that has gone. */
function slides(before: Piece[], after: Piece[]): Square[][] {
  const missingFrom = (others: Piece[]) => (piece: Piece) =>
    !others.some((it) => it.square === piece.square && it.side === piece.side);
  const gone = new Set(before.filter(missingFrom(after)));
  const appeared = after.filter(missingFrom(before));
  if (appeared.length > MOST_SLIDES) return [];
  return appeared.flatMap(({ side, square }) => {
    const away = (it: Piece): number =>
      distance(centreOf(it.square, false), centreOf(square, false));
    const [nearest] = [...gone].filter((it) => it.side === side).sort((a, b) => away(a) - away(b));
    if (!nearest) return [];
    gone.delete(nearest);
    return [[nearest.square, square]];
  });
}
