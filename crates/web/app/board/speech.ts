// The board in words, for a screen reader.

import type { BoardView, Square } from '../engine';
import { text } from './messages';
import { shownPieces } from './motion';

const SIDES = ['white', 'black'] as const;

export function describeSquare(view: BoardView, square: Square, isActive: boolean): string {
  const t = text();
  const name = view.names[square];
  if (name === undefined) return t.unused;
  const piece = shownPieces(view).find((it) => it.square === square);
  const home = SIDES.find((side) => view.homes[side].includes(square));
  const choice = view.mustCapture.includes(square) ? t.mustCapture : t.movable;
  const parts = [
    name,
    piece ? t.pieces[piece.side][piece.role] : t.empty,
    home && t.homes[home],
    isActive && view.entry.choices.includes(square) && (piece ? choice : t.target),
  ];
  return parts.filter(Boolean).join(', ');
}

export function describePosition(view: BoardView): string {
  const t = text();
  const armies = SIDES.map((side) => {
    const pieces = view.pieces.filter((it) => it.side === side);
    const names = pieces.map(
      (it) => `${it.role === 'king' ? t.king : ''} ${nameOf(view, it.square)}`,
    );
    return `${t.armies[side]}: ${names.map((it) => it.trim()).join(', ')}.`;
  });
  return armies.join(' ');
}

/** Where the piece in hand can go; null without one. */
export function describeEntry(view: BoardView): string | null {
  const t = text();
  const { squares, choices, mayStop } = view.entry;
  const current = squares.at(-1);
  if (!current) return null;
  const ways = t.canGoTo(nameOf(view, current), choices.map((it) => nameOf(view, it)).join(', '));
  return mayStop ? `${ways} ${t.mayStop}` : ways;
}

function nameOf(view: BoardView, square: Square): string {
  return view.names[square] ?? square;
}
