import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import type { BoardView, Square } from '../engine';
import { announce } from '../ui';
import { type Arrow, Arrows } from './Arrows';
import { Grid } from './Grid';
import { Ground, Names } from './Ground';
import { Marks } from './Marks';
import { Pieces } from './Pieces';
import { BOARD_SIZE, centreOf, squareUnder, translate } from './geometry';
import { describeEntry } from './speech';
import { useDrag } from './useDrag';

interface Props {
  view: BoardView;
  /** Puts Black at the bottom. */
  flipped?: boolean;
  arrows?: readonly Arrow[];
  /** A square was tapped, or a piece was lifted from it or dropped on it. */
  onChoose?: ((square: Square) => void) | undefined;
  onStepBack?: (() => void) | undefined;
  onCancel?: (() => void) | undefined;
  /** For setting up: any piece can be dragged anywhere, or off the board. */
  onCarry?: (from: Square, to: Square | null) => void;
}

/** The board. It knows no rule: it shows a view, and reports the squares that are chosen. */
export function Board(props: Props): JSX.Element {
  const { view, flipped = false, arrows = [], onChoose, onStepBack, onCancel, onCarry } = props;
  const inHand = view.entry.squares.at(-1);
  const dropped = useRef<Square | null>(null);

  const canDrag = (square: Square): boolean => {
    const piece = view.pieces.find((it) => it.square === square);
    if (onCarry) return piece !== undefined;
    if (!onChoose) return false;
    return square === inHand || (piece?.side === view.sideToMove && view.entry.squares.length < 2);
  };
  const { drag, justDropped, handlers } = useDrag({
    flipped,
    canDrag,
    onLift(from) {
      if (!onCarry && from !== inHand) onChoose?.(from);
    },
    onDrop(from, to) {
      dropped.current = to;
      if (onCarry) onCarry(from, to);
      else if (to === null) onCancel?.();
      else if (to !== from && from === inHand) onChoose?.(to);
    },
  });
  // A piece that the rules would not hand over stays on its square.
  const carried = onCarry || drag?.from === inHand ? drag : null;
  const hovered = carried && squareUnder(carried.at, flipped);

  useLayoutEffect(() => {
    dropped.current = null;
  });
  const entry = describeEntry(view);
  useLayoutEffect(() => {
    if (entry) announce(entry);
  }, [entry]);

  const onContextMenu = (event: Event): void => {
    event.preventDefault();
    // A long touch asks for the menu too, and is only a slow drag.
    if (!(event instanceof PointerEvent && event.pointerType === 'touch')) onCancel?.();
  };

  return (
    <div class={carried ? 'board dragging' : 'board'} {...handlers} onContextMenu={onContextMenu}>
      <svg class="board-ground" viewBox={`0 0 ${BOARD_SIZE} ${BOARD_SIZE}`} aria-hidden="true">
        <Ground view={view} flipped={flipped} />
        <Names view={view} flipped={flipped} />
      </svg>
      <svg class="board-pieces" viewBox={`0 0 ${BOARD_SIZE} ${BOARD_SIZE}`} aria-hidden="true">
        {hovered && (
          <circle class="hovered" r="48" transform={translate(centreOf(hovered, flipped))} />
        )}
        <Marks view={view} flipped={flipped} />
        <Pieces view={view} flipped={flipped} drag={carried} dropped={dropped.current} />
        <Arrows arrows={arrows} flipped={flipped} />
      </svg>
      <Grid
        view={view}
        flipped={flipped}
        canDrag={canDrag}
        onChoose={onChoose && ((square) => justDropped() || onChoose(square))}
        onStepBack={onStepBack}
        onCancel={onCancel}
      />
    </div>
  );
}
