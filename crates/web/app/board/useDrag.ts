import { useRef, useState } from 'preact/hooks';

import type { Square } from '../engine';
import { BOARD_SIZE, type Point, distance, squareUnder } from './geometry';

export interface Drag {
  from: Square;
  at: Point;
}

interface Options {
  flipped: boolean;
  canDrag: (square: Square) => boolean;
  onLift: (from: Square) => void;
  /** `to` is null off the board. */
  onDrop: (from: Square, to: Square | null) => void;
}

type Handler = (event: PointerEvent & { currentTarget: HTMLElement }) => void;

interface Dragging {
  drag: Drag | null;
  /** Whether the click that is being handled is only the end of a drag. */
  justDropped: () => boolean;
  handlers: Record<'onPointerDown' | 'onPointerMove' | 'onPointerUp' | 'onPointerCancel', Handler>;
}

/** A finger that moves less than this, in the picture's units, is tapping. */
const SLACK = 18;

/** Dragging with any pointer. Taps are left to `click`, which assistive tools send too. */
export function useDrag({ flipped, canDrag, onLift, onDrop }: Options): Dragging {
  const [drag, setDrag] = useState<Drag | null>(null);
  const press = useRef<(Drag & { isLifted: boolean }) | null>(null);
  const hasDropped = useRef(false);

  const pointOf = (event: Parameters<Handler>[0]): Point => {
    const box = event.currentTarget.getBoundingClientRect();
    const scale = BOARD_SIZE / box.width;
    return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
  };
  const release = (): void => {
    press.current = null;
    setDrag(null);
  };

  return {
    drag,
    justDropped: () => hasDropped.current,
    handlers: {
      onPointerDown(event) {
        if (!event.isPrimary || event.button !== 0) return;
        const at = pointOf(event);
        const from = squareUnder(at, flipped);
        press.current = from && canDrag(from) ? { from, at, isLifted: false } : null;
      },
      onPointerMove(event) {
        const pressed = press.current;
        if (!pressed || !event.isPrimary || event.buttons === 0) return;
        const at = pointOf(event);
        if (!pressed.isLifted) {
          if (distance(at, pressed.at) < SLACK) return;
          pressed.isLifted = true;
          event.currentTarget.setPointerCapture(event.pointerId);
          onLift(pressed.from);
        }
        setDrag({ from: pressed.from, at });
      },
      onPointerUp(event) {
        if (!event.isPrimary) return;
        const pressed = press.current;
        release();
        if (!pressed?.isLifted) return;
        hasDropped.current = true;
        setTimeout(() => (hasDropped.current = false));
        onDrop(pressed.from, squareUnder(pointOf(event), flipped));
      },
      onPointerCancel: release,
    },
  };
}
