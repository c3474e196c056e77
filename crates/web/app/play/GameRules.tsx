import type { JSX } from 'preact';

import { type BoardView, type RuleOption, ruleOptions } from '../engine';
import { hrefOf } from '../shell/router';
import { Button } from '../ui';
import { text } from './messages';

type Rules = Pick<BoardView, 'game' | 'rules'>;

export function rulesHref({ game, rules }: Rules): string {
  return hrefOf('rules', { game, ...(rules !== '' && { rules }) });
}

export function ruleTitle({ title, kind, value }: RuleOption): string {
  return kind === 'switch' ? title : `${title}: ${text().ruleValue(value)}`;
}

/** The options in which a game departs from the usual rules. */
export function changedRules({ game, rules }: Rules): RuleOption[] {
  return ruleOptions(game, rules).filter((it) => it.value !== it.values[0]);
}

export function ChangedRules({ board }: { board: BoardView }): JSX.Element {
  const lines = changedRules(board).map((option) => (
    <p key={option.name}>
      <b>{ruleTitle(option)}</b>
      <br />
      {option.isInForce && <small>{option.help}</small>}
    </p>
  ));
  return <>{lines}</>;
}

export function HowToPlay({ board }: { board: BoardView }): JSX.Element {
  return (
    <Button icon="book" href={rulesHref(board)}>
      {text().howToPlay}
    </Button>
  );
}
