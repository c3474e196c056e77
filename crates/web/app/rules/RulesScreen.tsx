import './rules.css';

import type { JSX } from 'preact';

import { Diagram } from '../board';
import { text as boardText } from '../board/messages';
import { describePosition } from '../board/speech';
import { type GameKind, Session, ruleOptions } from '../engine';
import { withSession } from '../play/saved-games';
import { GameChoice, useGameKind } from '../shell/GameChoice';
import { type ScreenProps, hrefOf } from '../shell/router';
import { Button } from '../ui';
import { FIGURES, type Figure } from './figures';
import { text } from './messages';

const CLOSE_UP_SQUARES = 5;

export function RulesScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  const [game, setGame] = useGameKind('rules', params);
  return (
    <div class="page">
      <div class="rules-title">
        <h1>{t.title}</h1>
        <GameChoice game={game} onChange={setGame} />
      </div>
      <div class="rule-cards">
        {FIGURES[game].map((figure) => (
          <RuleCard key={figure.topic} game={game} figure={figure} />
        ))}
      </div>
      <div class="row">
        <Button kind="primary" icon="play" href={hrefOf('new', { game })}>
          {t.play}
        </Button>
      </div>
      <section class="card stack">
        <h2>{t.options}</h2>
        <dl class="rule-options">
          {ruleOptions(game, '').map(({ name, title, help }) => (
            <div key={name}>
              <dt>{title}</dt>
              <dd>{help}</dd>
            </div>
          ))}
        </dl>
      </section>
      <section class="card stack">
        <h2>{t.keyboard}</h2>
        <p>{boardText().keys}</p>
        <p>{t.shortcuts}</p>
      </section>
    </div>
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
