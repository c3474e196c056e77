import type { JSX } from 'preact';

import type { Piece } from '../engine';

type Props = Pick<Piece, 'side' | 'role'>;

/** A turned wooden piece, seen from a little in front, around the origin. */
export function PieceShape({ side, role }: Props): JSX.Element {
  const isKing = role === 'king';
  return (
    <g class={`piece ${side}`}>
      <ellipse class="piece-shadow" cy="7" rx="39" ry="36" />
      <ellipse class="piece-edge" cy="4" rx="37" ry="35" />
      {isKing && <ellipse class="piece-edge" cy="-1" rx="37" ry="35" />}
      <g transform={`translate(0 ${isKing ? -7 : -3})`}>
        <ellipse class="piece-top" rx="37" ry="35" />
        <path class="piece-shine" d="M-31-11A33 31 0 0 1 14-28" />
        <ellipse class="piece-dish" rx="27" ry="25.5" />
        {isKing ? (
          <path class="piece-crown" d="M-15 12l-4-21 11 8 8-14 8 14 11-8-4 21z" />
        ) : (
          <ellipse class="piece-ring" rx="15" ry="14" />
        )}
      </g>
    </g>
  );
}

/** A piece beside text. */
export function PieceIcon(props: Props): JSX.Element {
  return (
    <svg class="piece-icon" viewBox="-45 -45 90 90" aria-hidden="true">
      <PieceShape {...props} />
    </svg>
  );
}
