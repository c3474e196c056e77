import type { JSX } from 'preact';

import type { ReviewView, Side } from '../../engine';
import { useKeys } from '../../ui';
import { text } from './messages';
import { faultsOf } from './useReview';

/** The curve keeps so much of the height, so that a mark on a won game is still inside. */
const REACH = 44;

interface Props {
  view: ReviewView;
  /** Whose scores they are. Its colour lies under the curve. */
  side: Side;
  /** Null in a variation. */
  ply: number | null;
  onGoTo: (ply: number) => void;
}

/** How the game went. It is also a slider through the main line. */
export function ReviewGraph({ view, side, ply, onGoTo }: Props): JSX.Element {
  const t = text();
  const plies = view.moves.length;
  const x = (after: number): number => (100 * after) / plies;
  const y = (after: number): number =>
    50 - REACH * (view.moves[Math.max(0, after - 1)]?.score.standing ?? 0);
  const curve = Array.from({ length: plies + 1 }, (_, after) => `${x(after)},${y(after)}`).join(
    ' ',
  );
  const current = ply === null ? undefined : view.moves[ply - 1];

  const scrub = (event: PointerEvent): void => {
    if (!(event.currentTarget instanceof Element)) return;
    if (event.type === 'pointermove' && event.buttons !== 1) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const pointed = Math.round(plies * Math.min(1, Math.max(0, (event.clientX - left) / width)));
    if (pointed !== ply) onGoTo(pointed);
  };
  const faults = faultsOf(view);
  const goToFault = (index: number | undefined): void => {
    if (index !== undefined) onGoTo(index + 1);
  };
  useKeys({
    j: () => goToFault(faults.find(({ index }) => index >= (ply ?? 0))?.index),
    k: () => goToFault(faults.findLast(({ index }) => index + 1 < (ply ?? plies))?.index),
  });

  return (
    <div
      class="review-graph"
      data-side={side}
      role="slider"
      tabIndex={0}
      aria-label={t.graph}
      aria-valuemin={0}
      aria-valuemax={plies}
      aria-valuenow={Math.min(ply ?? 0, plies)}
      aria-valuetext={
        current && `${current.numberText} ${current.move.label}, ${current.score.text}`
      }
      onPointerDown={scrub}
      onPointerMove={scrub}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${curve} 100,100`} />
        <path class="even" d="M0 50H100" />
        {ply !== null && ply <= plies && <path class="now" d={`M${x(ply)} 0V100`} />}
      </svg>
      {faults.map(({ index, judged }) => (
        <i
          key={index}
          data-judgement={judged.judgement}
          style={{ left: `${x(index + 1)}%`, top: `${y(index + 1)}%` }}
        />
      ))}
    </div>
  );
}
