import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { type GameKind, say } from '../engine';
import { Choice } from '../ui';
import { GAMES, readGameKind } from './links';
import { text } from './messages';
import { hrefOf, replaceHash } from './router';

interface Props {
  game: GameKind;
  onChange: (game: GameKind) => void;
}

export function GameChoice({ game, onChange }: Props): JSX.Element {
  const options = GAMES.map((value) => ({ value, label: say(`title-${value}`) }));
  return (
    <Choice label={text().game} hideLabel value={game} options={options} onChange={onChange} />
  );
}

/** The game that a screen is about, kept in its address. */
export function useGameKind(path: string, params: URLSearchParams): [GameKind, Props['onChange']] {
  const [game, setGame] = useState(() => readGameKind(params) ?? 'checkers');
  const choose = (chosen: GameKind): void => {
    setGame(chosen);
    replaceHash(hrefOf(path, { game: chosen }));
  };
  return [game, choose];
}
