import './puzzles.css';

import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';

import { type GameKind, Puzzle, puzzleList } from '../engine';
import { useRefresh } from '../observable';
import { GameChoice } from '../shell/GameChoice';
import { BadLink, readGameKind } from '../shell/links';
import { type ScreenProps, hrefOf, replaceHash } from '../shell/router';
import { storedValue } from '../storage';
import { Choice } from '../ui';
import { Solver } from './Solver';
import { text } from './messages';

const GRADES = ['easy', 'medium', 'hard'] as const;

function solvedIds(game: GameKind) {
  const isList = (it: unknown): it is string[] =>
    Array.isArray(it) && it.every((id) => typeof id === 'string');
  return storedValue(`puzzles/${game}`, isList);
}

export function PuzzlesScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  const refresh = useRefresh();
  const [{ game, id }, setPlace] = useState(() => ({
    game: readGameKind(params) ?? 'checkers',
    id: params.get('id'),
  }));
  const puzzles = useMemo(() => puzzleList(game), [game]);
  const stored = solvedIds(game);
  useEffect(() => stored.subscribe(refresh), [game]);

  const solved = new Set(stored.read());
  const firstOpen = (among: typeof puzzles) => among.find((it) => !solved.has(it.id)) ?? among[0];
  const current = useMemo(
    () => (id === null ? firstOpen(puzzles) : puzzles.find((it) => it.id === id)),
    [puzzles, id],
  );
  const puzzle = useMemo(() => current && new Puzzle(game, current.index), [current]);
  if (!current || !puzzle) throw new BadLink(t.noSuchPuzzle);

  const goTo = (chosen: GameKind, target?: { id: string }): void => {
    setPlace({ game: chosen, id: target?.id ?? null });
    replaceHash(hrefOf('puzzles', { game: chosen, ...(target && { id: target.id }) }));
  };
  const step = (by: number): void => goTo(game, puzzles.at((current.index + by) % puzzles.length));
  const markSolved = (): void => {
    stored.write([...new Set(stored.read()).add(current.id)]);
    refresh();
  };
  const graded = (grade: string) => puzzles.filter((it) => it.grade === grade);
  const shown = graded(current.grade);

  return (
    <>
      <h1 class="visually-hidden">{t.title}</h1>
      <Solver
        puzzle={puzzle}
        detail={t.number(current.index + 1)}
        onSolved={markSolved}
        onStep={step}
      >
        <div class="card stack puzzle-picker">
          <GameChoice game={game} onChange={(it) => goTo(it)} />
          <Choice
            label={t.grade}
            hideLabel
            value={current.grade}
            options={GRADES.filter((it) => graded(it).length > 0).map((value) => ({
              value,
              label: t.grades[value],
            }))}
            onChange={(grade) => goTo(game, firstOpen(graded(grade)))}
          />
          <small>{t.progress(shown.filter((it) => solved.has(it.id)).length, shown.length)}</small>
          <div class="puzzle-numbers">
            {shown.map((it) => (
              <button
                key={it.id}
                type="button"
                class={solved.has(it.id) ? 'solved' : undefined}
                aria-label={`${t.number(it.index + 1)}${solved.has(it.id) ? `, ${t.solvedMark}` : ''}`}
                aria-current={it === current}
                // One stop for Tab among hundreds: the arrow keys lead to the others.
                tabIndex={it === current ? 0 : -1}
                onClick={() => goTo(game, it)}
              >
                {it.index + 1}
              </button>
            ))}
          </div>
        </div>
      </Solver>
    </>
  );
}
