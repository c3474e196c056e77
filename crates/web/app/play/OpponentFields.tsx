import type { JSX } from 'preact';

import { type Level, levels, say } from '../engine';
import { capitalized } from '../i18n';
import { Choice } from '../ui';
import { text } from './messages';

export const OPPONENTS = ['computer', 'friend', 'byLinks'] as const;

export interface Opponent {
  opponent: (typeof OPPONENTS)[number];
  level: Level;
}

interface Props extends Opponent {
  offered: readonly Opponent['opponent'][];
  onChange: (change: Partial<Opponent>) => void;
}

export function OpponentFields({ opponent, level, offered, onChange }: Props): JSX.Element {
  const t = text();
  return (
    <>
      <Choice
        label={t.opponent}
        help={opponent === 'computer' ? undefined : t[`${opponent}Help`]}
        value={opponent}
        options={offered.map((value) => ({ value, label: t[value] }))}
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
