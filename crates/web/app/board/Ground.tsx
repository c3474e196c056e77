// What lies under the pieces: squares, homes, names and the marks of a move.

import type { JSX } from 'preact';

import type { BoardView, Square } from '../engine';
import { BOARD_SIZE, LINES, SQUARE_SIZE, centreOf, placeOf, polyline, squareAt } from './geometry';

interface Props {
  view: BoardView;
  flipped: boolean;
}

const PLACES = LINES.flatMap((row) => LINES.map((column) => ({ column, row })));
const isDark = ({ column, row }: Place): boolean => (column + row) % 2 === 1;
const DARK_SQUARES = area(PLACES.filter(isDark));

type Place = (typeof PLACES)[number];

export function Ground({ view, flipped }: Props): JSX.Element {
  const places = (squares: readonly Square[]): Place[] => squares.map((it) => placeOf(it, flipped));
  const last = view.lastMove?.route ?? [];
  const inHand = view.entry.squares;
  return (
    <>
      <rect class="light-squares" width={BOARD_SIZE} height={BOARD_SIZE} />
      <path class="dark-squares" d={DARK_SQUARES} />
      {(['white', 'black'] as const).map((side) => (
        <g key={side} class={`home ${side}`}>
          <path class="light-squares" d={area(places(view.homes[side]))} />
          <path class="dark-squares" d={area(places(view.homes[side]).filter(isDark))} />
          <path class="home-border" d={border(places(view.homes[side]))} />
        </g>
      ))}
      <path class="last-move" d={area(places([...last.slice(0, 1), ...last.slice(-1)]))} />
      {last.length > 2 && <Trail route={last} flipped={flipped} />}
      {inHand.length === 0 && <path class="must-capture" d={area(places(view.mustCapture))} />}
      <path class="in-hand" d={area(places(inHand))} />
      {inHand.length > 1 && <Trail route={inHand} flipped={flipped} />}
    </>
  );
}

function Trail({ route, flipped }: { route: readonly Square[]; flipped: boolean }): JSX.Element {
  return <polyline class="trail" points={polyline(route.map((it) => centreOf(it, flipped)))} />;
}

/** A number on each square that has one, or else letters and digits along two edges. */
export function Names({ view, flipped }: Props): JSX.Element {
  const isNumbered = view.names.a1 !== 'a1';
  const labels = PLACES.flatMap((place) => {
    const square = squareAt(place.column, place.row, flipped);
    if (square === null) return [];
    const label = (words: string | undefined, x: number, y: number): JSX.Element => (
      <text
        class={isDark(place) ? 'on-dark' : 'on-light'}
        x={place.column * SQUARE_SIZE + x}
        y={place.row * SQUARE_SIZE + y}
      >
        {words}
      </text>
    );
    if (isNumbered) return square in view.names ? [label(view.names[square], 3, 17)] : [];
    return [
      place.column === 0 && label(square.charAt(1), 4, 18),
      place.row === 7 && label(square.charAt(0), 86, 95),
    ];
  });
  return <g class="names">{labels}</g>;
}

function area(places: Place[]): string {
  const size = SQUARE_SIZE;
  return places
    .map((it) => `M${it.column * size} ${it.row * size}h${size}v${size}h-${size}z`)
    .join('');
}

/** The edges between a region and the rest of the board. */
function border(region: Place[]): string {
  const size = SQUARE_SIZE;
  const isOutside = (column: number, row: number): boolean =>
    squareAt(column, row, false) !== null &&
    !region.some((it) => it.column === column && it.row === row);
  const edges = region.flatMap(({ column, row }) => [
    isOutside(column, row - 1) && `M${column * size} ${row * size}h${size}`,
    isOutside(column, row + 1) && `M${column * size} ${(row + 1) * size}h${size}`,
    isOutside(column - 1, row) && `M${column * size} ${row * size}v${size}`,
    isOutside(column + 1, row) && `M${(column + 1) * size} ${row * size}v${size}`,
  ]);
  return edges.filter(Boolean).join('');
}
