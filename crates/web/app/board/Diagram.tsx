import type { JSX } from 'preact';

import type { BoardView } from '../engine';
import { type Arrow, Arrows } from './Arrows';
import { Ground } from './Ground';
import { Marks } from './Marks';
import { PieceShape } from './PieceShape';
import { SQUARE_SIZE, centreOf, translate } from './geometry';

interface Props {
  view: BoardView;
  /** What it shows, for a screen reader. Without it, the picture is an ornament. */
  label?: string;
  flipped?: boolean;
  arrows?: readonly Arrow[];
  /** Shows only so many squares each way from the lower left corner. */
  corner?: number;
}

/** A still picture of a position. */
export function Diagram({
  view,
  label,
  flipped = false,
  arrows = [],
  corner = 8,
}: Props): JSX.Element {
  const size = corner * SQUARE_SIZE;
  return (
    <svg
      class="diagram"
      viewBox={`0 ${(8 - corner) * SQUARE_SIZE} ${size} ${size}`}
      role="img"
      aria-label={label}
      aria-hidden={label === undefined}
    >
      <Ground view={view} flipped={flipped} />
      <Marks view={view} flipped={flipped} />
      {view.pieces.map((piece) => (
        <g key={piece.square} transform={translate(centreOf(piece.square, flipped))}>
          <PieceShape {...piece} />
        </g>
      ))}
      <Arrows arrows={arrows} flipped={flipped} />
    </svg>
  );
}
