import type { JSX } from 'preact';

import { type Level, levels, say } from '../engine';
import { capitalized } from '../i18n';
import { Choice } from '../ui';
import { text } from './messages';

export interface Opponent {
  opponent: 'computer' | 'friend';
  level: Level;
}

interface Props extends Opponent {
  onChange: (change: Partial<Opponent>) => void;
}

export function OpponentFields({ opponent, level, onChange }: Props): JSX.Element {
  const t = text();
  return (
    <>
      <Choice
        label={t.opponent}
        help={opponent === 'friend' ? t.friendHelp : undefined}
        value={opponent}
        options={(['computer', 'friend'] as const).map((value) => ({ value, label: t[value] }))}
        onChange={(it) => onChange({ opponent: it })}
      />
      {opponent === 'computer' && (
        <Choice
          label={t.level}
          help={t.levelHelp[level]}
          value={level}
          options={levels().map((value) => ({ value, label: capitalized(say(`level-${value}`)) }))}
          onChange={(it) => onChange({ level: it })}
        />
      )}
    </>
  );
}
