import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';

import { type Arrow, Board, BoardLayout, MoveInput, moveDuration } from '../board';
import { type BoardView, type Puzzle, type Square, isRefusal } from '../engine';
import { linkTo, positionOf } from '../shell/links';
import { Button, Status, type Tone, Tool, announce, useKeys } from '../ui';
import { text } from './messages';

/** How long the solver's move stays on the board before it is answered or taken back. */
const PAUSE_MS = 400;

interface Props {
  puzzle: Puzzle;
  /** Shown, with `arrows`, until there is something to say about the solver's moves. */
  detail: string;
  arrows?: Arrow[];
  nextLabel?: string;
  onSolved?: () => void;
  onStep: (by: number) => void;
  children: ComponentChildren;
}

/** What the screen adds to a puzzle after the solver's last action. */
interface Feedback {
  words?: string;
  tone?: Tone;
  arrows?: Arrow[];
  hasHinted?: boolean;
  /** A position that is shown in passing. */
  passing?: { board: BoardView; milliseconds: number };
}

export function Solver(props: Props): JSX.Element {
  const t = text();
  const {
    puzzle,
    detail,
    arrows = [],
    nextLabel = t.nextPuzzle,
    onSolved,
    onStep,
    children,
  } = props;
  const start = useMemo(() => positionOf(puzzle.view().board), [puzzle]);
  const [latest, setLatest] = useState<Feedback & { puzzle?: Puzzle }>({});
  const feedback = latest.puzzle === puzzle ? latest : {};
  const tell = (it: Feedback): void => setLatest({ ...it, puzzle });
  const { board, task, solver, solved } = puzzle.view();
  const { passing } = feedback;
  const isOpen = !solved && !passing;

  useEffect(() => {
    if (!passing) return;
    const timer = setTimeout(() => tell({ ...feedback, passing: undefined }), passing.milliseconds);
    return () => clearTimeout(timer);
  }, [passing]);

  const attempt = (typed: string): void => {
    const answer = puzzle.attempt(typed);
    announce(answer.move.text);
    tell({
      words: answer.text,
      tone: answer.correct ? 'praise' : 'refusal',
      passing: { board: answer.between, milliseconds: moveDuration(answer.move) + PAUSE_MS },
    });
    if (answer.solved) onSolved?.();
  };
  const choose = (square: Square): void => {
    try {
      const move = puzzle.choose(square);
      if (move) attempt(move.notation);
      else tell(feedback.hasHinted ? feedback : {});
    } catch (error) {
      if (!isRefusal(error)) throw error;
      tell({ words: error.message, tone: 'refusal' });
    }
  };
  /** The piece first, and the whole move when asked again. */
  const hint = (): void => {
    const move = isOpen ? puzzle.hint() : null;
    const from = move?.route[0];
    if (!move || !from) return;
    puzzle.clearEntry();
    const words = feedback.hasHinted
      ? t.tryMove(move.label)
      : t.lookAtPiece(board.names[from] ?? from);
    tell({ words, hasHinted: true, arrows: [feedback.hasHinted ? move : { route: [from] }] });
  };
  const after = (action: () => void) => (): void => {
    action();
    tell({});
  };
  useKeys({ h: hint, ArrowLeft: () => onStep(-1), ArrowRight: () => onStep(1) });

  return (
    <BoardLayout
      board={
        <Board
          view={passing?.board ?? board}
          flipped={solver === 'black'}
          arrows={feedback.arrows ?? (feedback.words ? [] : arrows)}
          onChoose={isOpen ? choose : undefined}
          onStepBack={after(() => puzzle.stepBack())}
          onCancel={after(() => puzzle.clearEntry())}
        />
      }
    >
      <Status
        headline={task}
        detail={board.entry.mayStop ? t.jumpOrStop : (feedback.words ?? detail)}
        tone={feedback.tone}
      >
        {solved && (
          <Button kind="primary" onClick={() => onStep(1)}>
            {nextLabel}
          </Button>
        )}
      </Status>
      <div class="toolbar">
        <Tool icon="previous" label={t.previous} onClick={() => onStep(-1)} />
        <Tool icon="undo" label={t.restart} onClick={after(() => puzzle.restart())} />
        <Tool icon="hint" label={t.hint} disabled={!isOpen} onClick={hint} />
        <Tool icon="search" label={t.analyse} href={linkTo('analysis', start)} />
        <Tool icon="next" label={t.next} onClick={() => onStep(1)} />
      </div>
      {children}
      <MoveInput onMove={attempt} />
    </BoardLayout>
  );
}
