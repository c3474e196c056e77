import type { JSX } from 'preact';

import { type ScoreView, type Side, say } from '../../engine';
import { text } from './messages';

interface Props {
  score: ScoreView | null;
  /** Whose score it is. */
  side: Side;
  flipped: boolean;
}

/** Each side's colour grows from its own edge of the board. */
export function ScoreBar({ score, side, flipped }: Props): JSX.Element {
  const t = text();
  const whites = (score?.standing ?? 0) * (side === 'white' ? 1 : -1);
  return (
    <div
      class={`score-bar ${flipped ? 'flipped' : ''} ${score ? '' : 'idle'}`}
      role="img"
      aria-label={score ? `${say('side-name', { side })}: ${score.text}` : t.noScore}
    >
      <div style={{ height: `${50 + 50 * whites}%` }} />
    </div>
  );
}
