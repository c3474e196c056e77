import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';

import type { BoardView, Piece, Square } from '../engine';
import { PieceShape } from './PieceShape';
import { SQUARE_SIZE, centreOf, distance, translate } from './geometry';
import { HOP_MS, type Motion, STILL, motionBetween, prefersStillness, shownPieces } from './motion';
import { knock } from './sound';
import type { Drag } from './useDrag';

interface Props {
  view: BoardView;
  flipped: boolean;
  drag: Drag | null;
  /** Where a piece has just been dropped, and so need not travel. */
  dropped: Square | null;
}

/** The pieces, which travel to their places when the view changes. */
export function Pieces({ view, flipped, drag, dropped }: Props): JSX.Element {
  const layer = useRef<SVGGElement>(null);
  const previous = useRef(view);
  const motion = useMemo(
    () => (previous.current === view ? STILL : motionBetween(previous.current, view)),
    [view.fen, view.pieces.length, view.entry.squares.slice(1).join()],
  );
  previous.current = view;

  useLayoutEffect(() => {
    if (!layer.current) return;
    const animations = play(motion, layer.current, flipped, dropped);
    return () => animations.forEach((it) => it.cancel());
  }, [motion]);

  const inHand = view.entry.squares.at(-1);
  const height = ({ square }: Piece): number =>
    square === drag?.from ? 2 : Number(motion.routes.some((it) => it.at(-1) === square));
  const state = ({ square }: Piece): string => {
    if (square === drag?.from) return 'dragged';
    if (square === inHand) return 'lifted';
    return view.entry.captured.includes(square) ? 'jumped' : '';
  };
  return (
    <g ref={layer}>
      {motion.taken.map(({ piece }) => (
        <g key={`taken ${piece.square}`} transform={translate(centreOf(piece.square, flipped))}>
          <g class="taken" data-taken={piece.square}>
            <PieceShape {...piece} />
          </g>
        </g>
      ))}
      {shownPieces(view)
        .sort((a, b) => height(a) - height(b))
        .map((piece) => (
          <g
            key={piece.square}
            transform={translate(
              piece.square === drag?.from ? drag.at : centreOf(piece.square, flipped),
            )}
          >
            <g class={state(piece)} data-piece={piece.square}>
              <PieceShape {...piece} />
            </g>
          </g>
        ))}
      {view.entry.mayStop && inHand && !drag && (
        <g class="may-stop" transform={translate(centreOf(inHand, flipped))}>
          <circle cy="-4" r="21" />
          <path d="M-10-3l7 7 13-15" />
        </g>
      )}
    </g>
  );
}

function play(
  motion: Motion,
  layer: Element,
  flipped: boolean,
  dropped: Square | null,
): Animation[] {
  const routes = prefersStillness()
    ? []
    : motion.routes.filter((it) => it.length > 1 && it.at(-1) !== dropped);
  const landings = routes[0]?.slice(1).map((_, hop) => (hop + 1) * HOP_MS);
  if (motion.isMove) knock(landings ?? [0]);
  if (prefersStillness()) return [];

  const travels = routes.map((route) =>
    layer
      .querySelector(`[data-piece="${route.at(-1) ?? ''}"]`)
      ?.animate(keyframes(route, flipped), (route.length - 1) * HOP_MS),
  );
  const fades = motion.taken.map(({ piece, hop }) =>
    layer.querySelector(`[data-taken="${piece.square}"]`)?.animate(
      { opacity: [hop < 0 ? 0.4 : 1, 0], transform: ['none', 'scale(0.6)'] },
      {
        delay: landings ? Math.max(0, hop + 0.6) * HOP_MS : 0,
        duration: HOP_MS,
        fill: 'backwards',
      },
    ),
  );
  return [...travels, ...fades].filter((it) => it !== undefined);
}

/** A slide for a step, and a rise and fall for each jump. */
function keyframes(route: readonly Square[], flipped: boolean): Keyframe[] {
  const points = route.map((square) => centreOf(square, flipped));
  const end = points.at(-1) ?? { x: 0, y: 0 };
  const frame = (x: number, y: number, scale: number, easing: string): Keyframe => ({
    transform: `translate(${x - end.x}px, ${y - end.y}px) scale(${scale})`,
    easing,
  });
  return points.flatMap((point, at) => {
    const landed = frame(point.x, point.y, 1, 'ease-in');
    const next = points[at + 1];
    if (!next) return [landed];
    const scale = distance(point, next) > 1.5 * SQUARE_SIZE ? 1.25 : 1.05;
    return [landed, frame((point.x + next.x) / 2, (point.y + next.y) / 2, scale, 'ease-out')];
  });
}
