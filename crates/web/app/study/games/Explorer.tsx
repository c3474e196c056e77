import type { JSX } from 'preact';

import { BoardLayout, MoveInput } from '../../board';
import type { Exploration, ResultsView, Side } from '../../engine';
import { GameChoice } from '../../shell/GameChoice';
import { linkTo, positionOf } from '../../shell/links';
import { useSettings } from '../../shell/settings';
import { Button } from '../../ui';
import { Steps, WalkBoard } from '../WalkControls';
import { useAnswer } from '../useAnswer';
import { useWalk } from '../walk';
import { GameList } from './GameList';
import { type Archive, changeArchive, exploring } from './archive';
import { text } from './messages';

/** A narrower part of a bar has no room for its number. */
const LEAST_LABELLED_PERCENT = 14;

/** What the file's games play in the position on the board, and which games reach it. */
export function Explorer({ open }: { open: Archive }): JSX.Element {
  const t = text();
  const { worker, walk, flipped, contents, explored } = open;
  const view = useWalk(walk);
  const { squareNames } = useSettings();
  const { game, fen, rules } = view.board;
  const position = { game, fen, rules };
  const { value: found, isFresh } = useAnswer<Exploration>(
    (signal, report) => worker.ask('explore', position, signal).then(report),
    [worker, fen, squareNames],
  );
  const favourite = isFresh ? found?.moves[0]?.move : undefined;
  const { firstToMove } = walk.analysis.notation();
  const chooseGame = (chosen: string): void => {
    const start = contents.starts.find((it) => it.game === chosen);
    if (start) changeArchive(exploring(start));
  };

  return (
    <BoardLayout
      board={
        <WalkBoard
          walk={walk}
          view={view}
          flipped={flipped}
          arrows={favourite ? [{ route: favourite.route, tone: 'other' }] : []}
        />
      }
    >
      <Steps walk={walk} view={view} onFlip={() => changeArchive({ flipped: !flipped })} />
      {contents.starts.length > 1 && <GameChoice game={game} onChange={chooseGame} />}
      <section class="card explorer" aria-label={t.openings} aria-busy={!isFresh}>
        {view.opening && <p class="opening">{view.opening}</p>}
        {found?.moves.length === 0 ? (
          <p class="muted">{t.noContinuation}</p>
        ) : (
          <table>
            <thead>
              <tr>
                <th scope="col">{t.move}</th>
                <th scope="col">{t.count}</th>
                <th scope="col">{t.results[firstToMove]}</th>
              </tr>
            </thead>
            <tbody>
              {found?.moves.map(({ move, results }, rank) => (
                <tr key={rank}>
                  <td>
                    <button type="button" onClick={() => isFresh && walk.play(move.notation)}>
                      {move.label}
                    </button>
                  </td>
                  <td>{t.number(results.games)}</td>
                  <td>
                    <ResultsBar results={results} first={firstToMove} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </section>
      <GameList
        open={open}
        filter={{ reaching: position }}
        page={explored.fen === fen ? explored.page : 0}
        pageSize={8}
        onPage={(page) => changeArchive({ explored: { fen, page } })}
      />
      <Button icon="search" href={linkTo('analysis', positionOf(view.board))}>
        {t.analyse}
      </Button>
      <MoveInput onMove={(typed) => walk.play(typed)} />
    </BoardLayout>
  );
}

function ResultsBar({ results, first }: { results: ResultsView; first: Side }): JSX.Element {
  const { wins, draws } = results;
  const decided = wins.white + wins.black + draws;
  const parts = [
    ['white', wins.white],
    ['draw', draws],
    ['black', wins.black],
  ] as const;
  return (
    <div class="results-bar" role="img" aria-label={text().tally(wins.white, draws, wins.black)}>
      {(first === 'white' ? parts : parts.toReversed()).map(([kind, games]) => {
        const percent = Math.round((100 * games) / decided);
        return (
          <span key={kind} class={kind} style={{ flexGrow: games }}>
            {percent >= LEAST_LABELLED_PERCENT && `${percent}%`}
          </span>
        );
      })}
    </div>
  );
}
