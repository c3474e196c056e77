import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';

import { PieceIcon } from '../board';
import { type SessionView, type Side, clockText, say } from '../engine';
import { useRefresh } from '../observable';
import { text } from './messages';

const CLOCK_REFRESH_MS = 100;
const LOW_TIME_MS = 20_000;

interface Props {
  view: SessionView;
  side: Side;
  /** In place of what the seat is called. */
  name?: string;
}

export function playerName({ seats, lonePerson }: SessionView, side: Side): string {
  const seat = seats[side];
  if (seat !== 'person') return text().computerAt(say(`level-${seat}`));
  return lonePerson ? text().you : say('side-name', { side });
}

export function PlayerBar({ view, side, name }: Props): JSX.Element {
  const isToMove = !view.outcome && view.board.sideToMove === side;
  return (
    <div class={isToMove ? 'player to-move' : 'player'} data-side={side}>
      <PieceIcon side={side} role="man" />
      <p>
        <b>{name ?? playerName(view, side)}</b>
        {(name ?? view.lonePerson) && (
          <span class="visually-hidden">{say('side-name', { side })}</span>
        )}
        <small>{view.tallies[side]}</small>
      </p>
      <Clock view={view} side={side} />
    </div>
  );
}

function Clock({ view: { clocks }, side }: Props): JSX.Element | null {
  const refresh = useRefresh();
  const flagFall = clocks?.running === side ? clocks.flagFall : null;
  useEffect(() => {
    if (flagFall === null) return;
    const timer = setInterval(refresh, CLOCK_REFRESH_MS);
    return () => clearInterval(timer);
  }, [flagFall]);
  if (!clocks) return null;

  const left = Math.max(0, Math.min(clocks[side], (flagFall ?? Infinity) - Date.now()));
  return (
    <div
      class={`clock ${flagFall === null ? '' : 'running'} ${left < LOW_TIME_MS ? 'low' : ''}`}
      role="timer"
      aria-label={text().clockOf(say('side-name', { side }))}
    >
      {clockText(left)}
    </div>
  );
}
