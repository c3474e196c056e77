import type { JSX } from 'preact';

import type { BoardView } from '../engine';
import { centreOf, translate } from './geometry';

/** Where the piece in hand can go, or else the pieces that must capture. */
export function Marks({ view, flipped }: { view: BoardView; flipped: boolean }): JSX.Element {
  const { squares, choices } = view.entry;
  const holdsPiece = squares.length > 0;
  return (
    <>
      {(holdsPiece ? choices : view.mustCapture).map((square) => (
        <circle
          key={square}
          class={holdsPiece ? 'target' : 'must-capture-ring'}
          r={holdsPiece ? 15 : 43.5}
          transform={translate(centreOf(square, flipped))}
        />
      ))}
    </>
  );
}
