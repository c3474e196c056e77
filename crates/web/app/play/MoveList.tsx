import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import type { SessionView } from '../engine';
import { text } from './messages';

interface Props {
  view: SessionView;
  onGoTo: (ply: number) => void;
}

/** The keys that step through a game. With no ply, `lookAt` shows the game as it stands. */
export function lookingKeys(
  ply: number,
  lookAt: (ply?: number) => void,
): Record<string, () => void> {
  return {
    ArrowLeft: () => lookAt(ply - 1),
    ArrowRight: () => lookAt(ply + 1),
    Home: () => lookAt(0),
    End: () => lookAt(),
  };
}

/** The score sheet. It is one stop for Tab, and the arrow keys go on from there. */
export function MoveList({ view, onGoTo }: Props): JSX.Element {
  const t = text();
  const { moves, ply, firstToMove, opening } = view;
  const list = useRef<HTMLOListElement>(null);

  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>('[tabindex="0"]');
    if (!list.current || !current) return;
    // `scrollIntoView` would also scroll the page, and take the board out of sight.
    list.current.scrollTop = current.offsetTop - list.current.clientHeight / 2;
    if (list.current.contains(document.activeElement)) current.focus({ preventScroll: true });
  }, [ply, moves.length]);

  const numbers = [...new Set(moves.map((it) => it.number))];
  const button = (move: (typeof moves)[number], index: number): JSX.Element => (
    <button
      type="button"
      class={`${move.side === firstToMove ? 'first' : 'second'} ${index < ply ? '' : 'undone'}`}
      tabIndex={index === Math.max(0, ply - 1) ? 0 : -1}
      aria-current={index === ply - 1 ? 'step' : undefined}
      onClick={() => onGoTo(index + 1)}
    >
      {move.label}
    </button>
  );
  return (
    <section class="card score-sheet" aria-label={t.moves}>
      {opening && <p class="opening">{opening}</p>}
      {moves.length === 0 && <p class="muted">{t.noMoves}</p>}
      <ol ref={list}>
        {numbers.map((number) => (
          <li key={number}>
            <span>{number}.</span>
            {moves
              .map((move, index) => move.number === number && button(move, index))
              .filter(Boolean)}
          </li>
        ))}
      </ol>
    </section>
  );
}
