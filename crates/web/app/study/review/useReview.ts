import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

import type { Arrow } from '../../board';
import {
  type JudgedMove,
  type Notation,
  type ReviewView,
  type Side,
  WorkerClient,
} from '../../engine';
import { useSettings } from '../../shell/settings';
import { announce } from '../../ui';
import { notifyUnlessAborted } from '../useAnswer';
import type { Walk } from '../walk';
import { text } from './messages';

/** A review of the main line, under way or finished. */
export interface GameReview {
  /** It keeps the review, for retrying and annotating. */
  worker: WorkerClient;
  /** The moves that are reviewed. */
  moves: string[];
  progress: number;
  /** Null until it is finished. */
  view: ReviewView | null;
}

export interface Fault {
  index: number;
  judged: JudgedMove;
}

export function faultsOf(view: ReviewView, side?: Side): Fault[] {
  return view.moves
    .map((judged, index) => ({ judged, index }))
    .filter(
      ({ judged }) => judged.mark !== null && (side ?? judged.move.side) === judged.move.side,
    );
}

/** As in `12... 14-18??`. */
export function written({ judged }: Fault): string {
  return `${judged.numberText} ${judged.move.label}${judged.mark ?? ''}`;
}

/** A fault, and the move that was better. */
export function faultArrows(judged: JudgedMove | undefined): Arrow[] | null {
  if (!judged?.mark) return null;
  return [
    { route: judged.best.route, tone: 'best' },
    { route: judged.move.route, tone: 'bad' },
  ];
}

/** The review, and the function that starts or closes it. Changing the reviewed moves closes it. */
export function useReview(
  walk: Walk,
  { mainLine }: Notation,
  startsAtOnce: boolean,
): [GameReview | null, () => void] {
  const { language, squareNames } = useSettings();
  const begin = (): GameReview => ({
    worker: new WorkerClient(),
    moves: mainLine.map((move) => move.notation),
    progress: 0,
    view: null,
  });
  const [latest, setLatest] = useState(() => (startsAtOnce && mainLine[0] ? begin() : null));
  const fits = latest?.moves.every((move, ply) => mainLine[ply]?.notation === move) ?? false;
  const review = fits ? latest : null;
  const worker = review?.worker;
  const update = (change: Partial<GameReview>): void =>
    setLatest((it) => (it && it.worker === worker ? { ...it, ...change } : it));

  useLayoutEffect(() => {
    if (!fits) setLatest(null);
  }, [fits]);

  useLayoutEffect(() => {
    if (!worker) return;
    const running = new AbortController();
    const game = walk.analysis.sessionAtEnd().store();
    worker
      .run('review', game, running.signal, (progress) => update({ progress }))
      .then(
        (view) => {
          update({ view });
          announce(`${text().finished} ${view.tallies.white}. ${view.tallies.black}.`);
        },
        (error: unknown) => {
          setLatest((it) => (it?.worker === worker ? null : it));
          notifyUnlessAborted(error);
        },
      );
    return () => {
      running.abort();
      worker.close();
    };
  }, [worker]);

  const isFinished = Boolean(review?.view);
  useEffect(() => {
    if (!isFinished) return;
    worker?.run('review', null).then((view) => update({ view }), notifyUnlessAborted);
  }, [isFinished, language, squareNames]);

  return [review, () => setLatest(review ? null : begin())];
}
