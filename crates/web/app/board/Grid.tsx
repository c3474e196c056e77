// The squares as controls, laid unseen over the picture: for taps, keys and screen readers.

import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';

import type { BoardView, Square } from '../engine';
import { announce } from '../ui';
import { LINES, placeOf, squareAt } from './geometry';
import { text } from './messages';
import { describePosition, describeSquare } from './speech';

interface Props {
  view: BoardView;
  flipped: boolean;
  canDrag: (square: Square) => boolean;
  onChoose: ((square: Square) => void) | undefined;
  onStepBack: (() => void) | undefined;
  onCancel: (() => void) | undefined;
}

export function Grid({
  view,
  flipped,
  canDrag,
  onChoose,
  onStepBack,
  onCancel,
}: Props): JSX.Element {
  const t = text();
  const helpId = useId();
  const grid = useRef<HTMLDivElement>(null);
  const [visited, setVisited] = useState<Square | null>(null);
  const { squares, choices } = view.entry;
  const cursor = visited ?? choices[0] ?? 'a1';

  const focus = (square: Square | null | undefined): void => {
    if (square) grid.current?.querySelector<HTMLElement>(`[data-square="${square}"]`)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent, square: Square): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { column, row } = placeOf(square, flipped);
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => focus(squareAt(column - 1, row, flipped)),
      ArrowRight: () => focus(squareAt(column + 1, row, flipped)),
      ArrowUp: () => focus(squareAt(column, row - 1, flipped)),
      ArrowDown: () => focus(squareAt(column, row + 1, flipped)),
      Enter: () => onChoose?.(square),
      ' ': () => onChoose?.(square),
      Backspace: onStepBack,
      Escape: onCancel,
      KeyN: () => focus(choices[(choices.indexOf(square) + 1) % choices.length]),
      KeyP: () => announce(describePosition(view)),
    };
    const action = actions[event.key] ?? actions[event.code];
    if (!action) return;
    event.preventDefault();
    action();
  };

  const cell = (square: Square | null): JSX.Element | null =>
    square && (
      <div
        key={square}
        // A flip makes the cells anew, and the focus finds its square by this.
        id={`${helpId}-${square}`}
        role="gridcell"
        class={canDrag(square) ? 'draggable' : onChoose && choices.includes(square) ? 'open' : ''}
        data-square={square}
        tabIndex={square === cursor ? 0 : -1}
        aria-label={describeSquare(view, square, onChoose !== undefined)}
        aria-selected={square === squares.at(-1) || undefined}
        onFocus={() => setVisited(square)}
        // A mouse leaves the focus where it was, so the arrows go on stepping through the game.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => onChoose?.(square)}
        onKeyDown={(event) => onKeyDown(event, square)}
      />
    );

  return (
    <>
      <div ref={grid} class="board-grid" role="grid" aria-label={t.board} aria-describedby={helpId}>
        {LINES.map((row) => (
          <div key={row} role="row">
            {LINES.map((column) => cell(squareAt(column, row, flipped)))}
          </div>
        ))}
      </div>
      <p id={helpId} hidden>
        {t.keys}
      </p>
    </>
  );
}
