import './rules.css';

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { Diagram } from '../board';
import { text as boardText } from '../board/messages';
import { describePosition } from '../board/speech';
import { type GameKind, type RuleOption, Session, ruleOptions } from '../engine';
import { ruleTitle } from '../play/GameRules';
import { withSession } from '../play/saved-games';
import { GameChoice, useGameKind } from '../shell/GameChoice';
import { type ScreenProps, hrefOf } from '../shell/router';
import { Button } from '../ui';
import { type Figure, figuresOf } from './figures';
import { text } from './messages';

const CLOSE_UP_SQUARES = 5;

export function RulesScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  const [game, setGame] = useGameKind('rules', params);
  const [rules, setRules] = useState(params.get('rules') ?? '');
  const options = ruleOptions(game, rules);
  const choose = (chosen: GameKind): void => {
    setRules('');
    setGame(chosen);
  };
  return (
    <div class="page">
      <div class="rules-title">
        <h1>{t.title}</h1>
        <GameChoice game={game} onChange={choose} />
      </div>
      <div class="rule-cards">
        {figuresOf(game, rules).map((figure) => (
          <RuleCard key={figure.topic} game={game} figure={figure} />
        ))}
      </div>
      <Options title={t.inForce} options={options.filter((it) => it.isInForce)} />
      <div class="row">
        <Button kind="primary" icon="play" href={hrefOf('new', { game, ...(rules && { rules }) })}>
          {t.play}
        </Button>
      </div>
      <Options title={t.options} options={options.filter((it) => !it.isInForce)} />
      <section class="card stack">
        <h2>{t.keyboard}</h2>
        <p>{boardText().keys}</p>
        {t.shortcuts.map((words) => (
          <p key={words}>{words}</p>
        ))}
      </section>
    </div>
  );
}

function Options({ title, options }: { title: string; options: RuleOption[] }): JSX.Element | null {
  if (options.length === 0) return null;
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      <dl class="rule-options">
        {options.map((option) => (
          <div key={option.name}>
            <dt>{option.isInForce ? ruleTitle(option) : option.title}</dt>
            <dd>{option.help}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function RuleCard({ game, figure }: { game: GameKind; figure: Figure }): JSX.Element {
  const t = text();
  const { topic, fen, rules, isCloseUp } = figure;
  const [title = '', words] = t.topics[topic];
  const { board, moves } = withSession(new Session({ game, fen, rules }), (session) => ({
    board: session.view().board,
    moves: (figure.moves ?? []).map((it) => session.parseMove(it)),
  }));
  const pieces = board.pieces.filter((it) => /[a-e][1-5]/.test(it.square));
  const view = isCloseUp ? { ...board, pieces, homes: { white: [], black: [] } } : board;
  return (
    <section class="card rule-card">
      <Diagram
        view={view}
        arrows={moves}
        corner={isCloseUp ? CLOSE_UP_SQUARES : 8}
        label={t.picture(title, describePosition(view), moves.map((it) => it.label).join(', '))}
      />
      <div>
        <h2>{title}</h2>
        <p>{words}</p>
      </div>
    </section>
  );
}
