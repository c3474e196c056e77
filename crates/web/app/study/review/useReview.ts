import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

import type { Arrow } from '../../board';
import {
  type JudgedMove,
  type Notation,
  type ReviewView,
  type Side,
  WorkerClient,
} from '../../engine';
import { withSession } from '../../play/saved-games';
import { useSettings } from '../../shell/settings';
import { announce } from '../../ui';
import type { Notebook } from '../analysis/notebook';
import { notifyUnlessAborted } from '../useAnswer';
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

/** The last review that was finished. It outlives its screen, and so does its worker. */
let kept: { review: GameReview; notebook: Notebook } | null = null;

function keep(next: typeof kept): void {
  if (kept?.review.worker !== next?.review.worker) kept?.review.worker.close();
  kept = next;
}

function keptFor(notebook: Notebook, moves: string[]): GameReview | null {
  if (!kept || startOf(kept.notebook) !== startOf(notebook)) return null;
  const isSameAnalysis = notebook.id !== null && notebook.id === kept.notebook.id;
  const isSameGame = kept.review.moves.join() === moves.join();
  return isSameGame || isSameAnalysis ? kept.review : null;
}

function startOf({ analysis }: Notebook): string {
  const { startFen, board } = withSession(analysis.sessionHere(), (it) => it.view());
  return [board.game, board.rules, startFen].join(' ');
}

interface Reviewing {
  review: GameReview | null;
  start: () => void;
  stop: () => void;
}

/** The review of the main line. Changing the reviewed moves closes it, and adding more does not. */
export function useReview(
  notebook: Notebook,
  { mainLine }: Notation,
  startsAtOnce: boolean,
): Reviewing {
  const { language, squareNames } = useSettings();
  const moves = mainLine.map((move) => move.notation);
  const begin = (): GameReview => ({ worker: new WorkerClient(), moves, progress: 0, view: null });
  const [latest, setLatest] = useState(
    () => keptFor(notebook, moves) ?? (startsAtOnce && moves[0] ? begin() : null),
  );
  const fits = latest?.moves.every((move, ply) => moves[ply] === move) ?? false;
  const review = fits ? latest : null;
  const worker = review?.worker;
  const update = (change: Partial<GameReview>): void =>
    setLatest((it) => (it && it.worker === worker ? { ...it, ...change } : it));

  useLayoutEffect(() => {
    if (!fits) setLatest(null);
  }, [fits]);

  useLayoutEffect(() => {
    if (review?.view) keep({ review, notebook });
  }, [review]);

  useLayoutEffect(() => {
    if (!worker || review.view) return;
    const running = new AbortController();
    const game = withSession(notebook.analysis.sessionAtEnd(), (it) => it.store());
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
      if (kept?.review.worker !== worker) worker.close();
    };
  }, [worker]);

  const isFinished = Boolean(review?.view);
  useEffect(() => {
    if (!isFinished) return;
    worker?.run('review', null).then((view) => update({ view }), notifyUnlessAborted);
  }, [isFinished, language, squareNames]);

  const stop = (): void => {
    if (kept?.review.worker === worker) keep(null);
    setLatest(null);
  };
  return { review, start: () => setLatest(begin()), stop };
}
