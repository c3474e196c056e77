// Where squares are in the picture, whose side is eight squares of 100 units.

import type { Square } from '../engine';

export const SQUARE_SIZE = 100;
export const BOARD_SIZE = 8 * SQUARE_SIZE;
export const LINES = [0, 1, 2, 3, 4, 5, 6, 7];

const FILES = 'abcdefgh';

export interface Point {
  x: number;
  y: number;
}

/** The square in a column and row, counted from the top left; null off the board. */
export function squareAt(column: number, row: number, flipped: boolean): Square | null {
  if (!LINES.includes(column) || !LINES.includes(row)) return null;
  const file = FILES.charAt(flipped ? 7 - column : column);
  return `${file}${flipped ? row + 1 : 8 - row}` as Square;
}

export function squareUnder({ x, y }: Point, flipped: boolean): Square | null {
  return squareAt(Math.floor(x / SQUARE_SIZE), Math.floor(y / SQUARE_SIZE), flipped);
}

export function placeOf(square: Square, flipped: boolean): { column: number; row: number } {
  const file = FILES.indexOf(square.charAt(0));
  const rank = Number(square.charAt(1)) - 1;
  return { column: flipped ? 7 - file : file, row: flipped ? rank : 7 - rank };
}

export function centreOf(square: Square, flipped: boolean): Point {
  const { column, row } = placeOf(square, flipped);
  return { x: (column + 0.5) * SQUARE_SIZE, y: (row + 0.5) * SQUARE_SIZE };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function translate({ x, y }: Point): string {
  return `translate(${x} ${y})`;
}

export function polyline(points: Point[]): string {
  return points.map(({ x, y }) => `${x},${y}`).join(' ');
}
