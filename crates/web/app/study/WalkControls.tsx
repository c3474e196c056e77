import type { JSX } from 'preact';

import { type Arrow, Board } from '../board';
import type { AnalysisView } from '../engine';
import { IconButton, useKeys } from '../ui';
import { text } from './messages';
import type { Walk } from './walk';

const START = 0;

interface Props {
  walk: Walk;
  view: AnalysisView;
}

export function WalkBoard(props: Props & { flipped: boolean; arrows: Arrow[] }): JSX.Element {
  const { walk, view, flipped, arrows } = props;
  return (
    <Board
      view={view.board}
      flipped={flipped}
      arrows={view.board.entry.squares.length > 0 ? [] : arrows}
      onChoose={view.isOver ? undefined : (square) => walk.choose(square)}
      onStepBack={() => walk.stepBack()}
      onCancel={() => walk.letGo()}
    />
  );
}

/** The buttons and keys that step through the moves, and a line on how things stand. */
export function Steps({ walk, view, onFlip }: Props & { onFlip: () => void }): JSX.Element {
  const t = text();
  const { node, parent, next, end, siblings } = view;
  const first = (): void => walk.goTo(START);
  const back = (): void => walk.goTo(parent);
  const forward = (): void => walk.goTo(next);
  const last = (): void => walk.goTo(end);
  const sideways = (by: number) => (): void =>
    walk.goTo(siblings.at((siblings.indexOf(node) + by) % siblings.length));
  useKeys({
    Home: first,
    ArrowLeft: back,
    ArrowRight: forward,
    End: last,
    // Elsewhere these go on scrolling the page.
    ...(siblings.length > 1 && { ArrowUp: sideways(-1), ArrowDown: sideways(1) }),
    Escape: () => walk.letGo(),
    f: onFlip,
  });
  return (
    <div class="steps">
      <div class="toolbar">
        <IconButton icon="first" label={t.first} disabled={parent === null} onClick={first} />
        <IconButton icon="previous" label={t.back} disabled={parent === null} onClick={back} />
        <IconButton icon="next" label={t.forward} disabled={next === null} onClick={forward} />
        <IconButton icon="last" label={t.last} disabled={next === null} onClick={last} />
        <IconButton icon="flip" label={t.flip} onClick={onFlip} />
      </div>
      <p class={walk.refusal ? 'refusal' : 'muted'} role="status">
        {walk.refusal ?? (view.board.entry.mayStop ? t.jumpOrStop : view.status)}
      </p>
    </div>
  );
}
