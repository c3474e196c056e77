import type { JSX } from 'preact';

import { type GameKind, type RuleOption, ruleOptions, withRule } from '../engine';
import { CheckedInput, Choice, Switch } from '../ui';
import { text } from './messages';

interface Props {
  game: GameKind;
  rules: string;
  onChange: (rules: string) => void;
}

/** Every rule option of a game, each with the line that explains it. */
export function RuleFields({ game, rules, onChange }: Props): JSX.Element {
  return (
    <>
      {ruleOptions(game, rules).map((option) => (
        <RuleField
          key={option.name}
          option={option}
          onChange={(value) => onChange(withRule(game, rules, option.name, value))}
        />
      ))}
    </>
  );
}

interface FieldProps {
  option: RuleOption;
  onChange: (value: string) => void;
}

function RuleField({ option, onChange }: FieldProps): JSX.Element {
  const t = text();
  const { name, title, help, kind, value, values } = option;
  if (kind === 'choice') {
    const options = values.toSorted().map((it) => ({ value: it, label: t.ruleValue(it) }));
    return <Choice label={title} help={help} value={value} options={options} onChange={onChange} />;
  }
  const on = values.find((it) => it !== 'off') ?? 'on';
  return (
    <div>
      <Switch
        label={title}
        help={help}
        checked={value !== 'off'}
        onChange={(checked) => onChange(checked ? on : 'off')}
      />
      {kind === 'number' && value !== 'off' && (
        <CheckedInput
          label={t.ruleNumber(name)}
          value={value}
          inputMode="numeric"
          isShort
          onChange={onChange}
        />
      )}
    </div>
  );
}
