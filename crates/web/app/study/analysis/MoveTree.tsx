import { Fragment, type JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import type { AnalysisView, NodeId, NotatedMove, Notation, ReviewView, Side } from '../../engine';
import { Button } from '../../ui';
import { occasion, versus } from '../heading';
import type { Walk } from '../walk';
import { text } from './messages';

interface Props {
  walk: Walk;
  view: AnalysisView;
  notation: Notation;
  review: ReviewView | null;
}

export function playersOf({ players, firstToMove }: Notation): string {
  const { white, black } = players;
  return versus(firstToMove === 'white' ? [white, black] : [black, white]);
}

/** The game as a book prints it. It is one stop for Tab, and the arrow keys go on from there. */
export function MoveTree({ walk, view, notation, review }: Props): JSX.Element {
  const t = text();
  const { mainLine, variations, comment, result, firstToMove } = notation;
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const current = sheet.current?.querySelector<HTMLElement>('[tabindex="0"]');
    if (!sheet.current || !current) return;
    // `scrollIntoView` would also scroll the page, and take the board out of sight.
    sheet.current.scrollTop = view.ply && current.offsetTop - sheet.current.clientHeight / 2;
    if (sheet.current.contains(document.activeElement)) current.focus({ preventScroll: true });
  }, [view.node, notation]);

  const firstNode = (mainLine[0] ?? variations[0]?.[0])?.node;
  const shared: Shared = {
    firstToMove,
    current: view.node,
    tabStop: view.ply === 0 ? firstNode : view.node,
    onGoTo: (node) => walk.goTo(node),
  };
  const promote = (): void => {
    // The button is about to go, and would take the focus with it.
    sheet.current?.focus({ preventScroll: true });
    walk.edit((it) => it.promote());
  };
  const players = playersOf(notation);
  return (
    <section class="card move-tree" aria-label={t.moves}>
      {(players || occasion(notation)) && (
        <p class="game-heading">
          <b>{players}</b> <small>{occasion(notation)}</small>
        </p>
      )}
      <div class="move-sheet" ref={sheet} tabIndex={firstNode === undefined && comment ? 0 : -1}>
        {comment && <p class="comment">{comment}</p>}
        {firstNode === undefined && <p class="muted">{t.noMoves}</p>}
        <Line moves={mainLine} review={review} {...shared} />
        <Variations lines={variations} {...shared} />
        {result && <p class="result">{result}</p>}
      </div>
      {!view.isMainLine && (
        <Button kind="quiet" icon="upload" onClick={promote}>
          {t.promote}
        </Button>
      )}
      <Book walk={walk} view={view} />
    </section>
  );
}

interface Shared {
  firstToMove: Side;
  current: NodeId;
  tabStop: NodeId | undefined;
  onGoTo: (node: NodeId) => void;
}

function Line(props: Shared & { moves: NotatedMove[]; review?: ReviewView | null }): JSX.Element {
  const { moves, review, ...shared } = props;
  const written = moves.map((move, index) => {
    const before = moves[index - 1];
    const resumes = !before || before.comment !== '' || before.variations.length > 0;
    const number = move.side === shared.firstToMove ? '.' : resumes && '...';
    const judged = review?.moves[index];
    return (
      <Fragment key={move.node}>
        {move.intro && <span class="comment">{move.intro} </span>}
        <button
          type="button"
          data-judgement={judged?.judgement}
          tabIndex={move.node === shared.tabStop ? 0 : -1}
          aria-current={move.node === shared.current ? 'step' : undefined}
          onClick={() => shared.onGoTo(move.node)}
        >
          {number && <span class="number">{`${move.number}${number} `}</span>}
          {move.label}
          {move.mark || judged?.mark}
        </button>
        {move.comment && <span class="comment"> {move.comment} </span>}
        <Variations lines={move.variations} {...shared} />
      </Fragment>
    );
  });
  return <>{written}</>;
}

function Variations({ lines, ...shared }: Shared & { lines: NotatedMove[][] }): JSX.Element {
  const written = lines.map((moves) => (
    <div key={moves[0]?.node} class="variation" role="group" aria-label={text().variation}>
      <Line moves={moves} {...shared} />
    </div>
  ));
  return <>{written}</>;
}

function Book({ walk, view }: Pick<Props, 'walk' | 'view'>): JSX.Element | null {
  const t = text();
  if (view.opening === null && view.book.length === 0) return null;
  return (
    <div class="book">
      {view.opening && <p class="opening">{view.opening}</p>}
      {view.book.length > 0 && (
        <div class="chips" role="group" aria-label={t.bookMoves}>
          <small>{t.book}</small>
          {view.book.map(({ move, score }, rank) => (
            <button key={rank} type="button" onClick={() => walk.play(move.notation)}>
              <b>{move.label}</b> {score.text}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
