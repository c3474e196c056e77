import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import { Puzzle } from '../../engine';
import { Solver } from '../../puzzles/Solver';
import { Button } from '../../ui';
import { useAnswer } from '../useAnswer';
import { text } from './messages';
import { type Fault, type GameReview, written } from './useReview';

interface Props {
  review: GameReview;
  faults: Fault[];
  onClose: () => void;
}

/** One side's faults, each as a puzzle. */
export function Retry({ review, faults, onClose }: Props): JSX.Element {
  const t = text();
  const [place, setPlace] = useState(0);
  const heading = useRef<HTMLHeadingElement>(null);
  const { value: shown, isFresh } = useAnswer<{ puzzle: Puzzle; place: number; fault: Fault }>(
    async (signal, report) => {
      const fault = faults[place];
      if (!fault) return;
      const puzzle = Puzzle.fromPdn(await review.worker.ask('retry', fault.index, signal));
      report({ puzzle, place, fault });
    },
    [place],
  );
  // The button that led here is gone.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus();
    return () => document.querySelector('main')?.focus();
  }, []);

  const step = (by: number): void => {
    if (!isFresh) return;
    if (faults[place + by]) setPlace(place + by);
    else onClose();
  };
  const back = (
    <Button icon="chart" onClick={onClose}>
      {t.backToReview}
    </Button>
  );
  return (
    <>
      <h1 class="visually-hidden" ref={heading} tabIndex={-1}>
        {t.retryTitle}
      </h1>
      {shown ? (
        <Solver
          puzzle={shown.puzzle}
          detail={
            isFresh ? t.played(shown.place + 1, faults.length, written(shown.fault)) : t.preparing
          }
          nextLabel={shown.place + 1 < faults.length ? t.nextFault : t.finish}
          arrows={[{ route: shown.fault.judged.move.route, tone: 'bad' }]}
          onSolved={() => undefined}
          onStep={step}
        >
          {back}
        </Solver>
      ) : (
        <div class="page narrow">
          <p role="status">{t.preparing}</p>
          {back}
        </div>
      )}
    </>
  );
}
