import type { JSX } from 'preact';

import { Correspondence, type GameKind, type Invitation, Session } from '../engine';
import { CheckedInput } from '../ui';
import { text } from './messages';
import { withSession } from './saved-games';

export type Names = Pick<Invitation, 'ownName' | 'opponentName'>;

interface Props extends Names {
  game: GameKind;
  onChange: (change: Partial<Names>) => void;
}

/** The two players of a game by links. */
export function NameFields({ game, onChange, ...names }: Props): JSX.Element {
  const fields = (['ownName', 'opponentName'] as const).map((field) => {
    const check = (name: string): void => {
      const tried: Invitation = { id: 0, side: 'white', ownName: name, opponentName: '' };
      withSession(new Session({ game }), (it) => new Correspondence(it, tried).free());
      onChange({ [field]: name });
    };
    return <CheckedInput key={field} label={text()[field]} value={names[field]} onChange={check} />;
  });
  return <>{fields}</>;
}
