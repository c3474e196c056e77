import type { JSX } from 'preact';

import type { Square } from '../engine';
import { type Point, centreOf, distance, polyline, translate } from './geometry';

export interface Arrow {
  /** A single square is ringed. */
  route: readonly Square[];
  tone?: 'best' | 'other' | 'bad';
}

const HEAD_LENGTH = 36;
/** The tail starts off the centre, so that the piece under it can be seen. */
const TAIL_GAP = 22;

export function Arrows({
  arrows,
  flipped,
}: {
  arrows: readonly Arrow[];
  flipped: boolean;
}): JSX.Element {
  // The first arrow matters most, so it lies on top.
  return <>{arrows.map((arrow) => drawn(arrow, flipped)).reverse()}</>;
}

function drawn({ route, tone = 'best' }: Arrow, flipped: boolean): JSX.Element | null {
  const points = route.map((square) => centreOf(square, flipped));
  const [first, second] = points;
  const [before, tip] = points.slice(-2);
  if (first && !second)
    return <circle class={`arrow ring ${tone}`} r="45" transform={translate(first)} />;
  if (!first || !second || !before || !tip) return null;
  const neck = towards(tip, before, HEAD_LENGTH - 1);
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return (
    <g class={`arrow ${tone}`}>
      <polyline
        points={polyline([towards(first, second, TAIL_GAP), ...points.slice(1, -1), neck])}
      />
      <path d={`M0 0l-${HEAD_LENGTH}-23v46z`} transform={`${translate(tip)} rotate(${degrees})`} />
    </g>
  );
}

function towards(from: Point, to: Point, length: number): Point {
  const share = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
