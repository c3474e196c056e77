import './play.css';

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { Diagram } from '../board';
import { type GameKind, Session, isRefusal, say } from '../engine';
import { type Subject, readGameKind, readSubject } from '../shell/links';
import { usePlace } from '../shell/place';
import type { ScreenProps } from '../shell/router';
import { Button, CheckedInput, Choice, Switch } from '../ui';
import { ChangedRules, changedRules, ruleTitle, rulesHref } from './GameRules';
import { NameFields } from './NameFields';
import { OPPONENTS, OpponentFields } from './OpponentFields';
import { RuleFields } from './RuleFields';
import { text } from './messages';
import {
  type Choices,
  lastChoices,
  nearSide,
  rememberChoices,
  startGame,
  teachesAgainst,
} from './new-game';
import { randomSeed, withSession } from './saved-games';

const USUAL_CLOCKS = ['3+2', '5+3', '15+10'];

function sessionAt(subject: Subject): Session {
  if (subject.kind === 'position') {
    const { game, fen, rules } = subject;
    return new Session({ game, fen, rules, seed: randomSeed() });
  }
  const session = Session.fromPdn(subject.pdn);
  if (subject.ply !== undefined) session.goToPly(subject.ply);
  try {
    session.reopen();
  } catch (error) {
    // The game is over on the board, which the form then says.
    if (!isRefusal(error)) throw error;
  }
  return session;
}

export function NewGameScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  // Rules alone are the form's first choice.
  const rules = params.has('fen') ? null : params.get('rules');
  const subject = rules === null ? readSubject(params) : null;
  const given = subject && withSession(sessionAt(subject), (it) => it.view());
  const game = given?.board.game ?? readGameKind(params) ?? 'checkers';
  const [choices, setChoices] = usePlace<Choices>('choices', () => ({
    ...lastChoices(game),
    ...(given && { side: given.board.sideToMove }),
    ...(rules !== null && { rules }),
  }));
  const change = (it: Partial<Choices>): void => setChoices({ ...choices, ...it });

  const newSession = (): Session =>
    subject ? sessionAt(subject) : new Session({ game, rules: choices.rules, seed: randomSeed() });
  const { board, outcome } = given ?? withSession(newSession(), (it) => it.view());
  const start = (event: Event): void => {
    event.preventDefault();
    if (outcome) return;
    // A link may name a preset, whose meaning a later release can change.
    if (!subject) rememberChoices(game, { ...choices, rules: board.rules });
    startGame(newSession(), choices);
  };
  const ownSide = choices.opponent === 'friend' || choices.side === 'lots' ? null : choices.side;
  const sides =
    board.sideToMove === 'white' ? (['white', 'black'] as const) : (['black', 'white'] as const);

  return (
    <form class="page new-game" onSubmit={start}>
      <div class="new-game-intro">
        <Diagram view={board} flipped={nearSide(ownSide, board) === 'black'} />
        <div>
          <h1>{say(`title-${game}`)}</h1>
          {subject && !outcome && <p class="muted">{t.fromPosition}</p>}
          {outcome && <p class="refusal">{say('refusal-game-over', { outcome: outcome.text })}</p>}
          <a href={rulesHref(board)}>{t.howToPlay}</a>
        </div>
      </div>
      <div class="card stack">
        <OpponentFields
          {...choices}
          offered={OPPONENTS}
          onChange={(it) => change({ ...it, teaching: teachesAgainst({ ...choices, ...it }) })}
        />
        {choices.opponent !== 'friend' ? (
          <Choice
            label={t.yourSide}
            help={t.startsFirst(say('side-name', { side: board.sideToMove }))}
            value={choices.side}
            options={[
              ...sides.map((side) => ({ value: side, label: say('side-name', { side }) })),
              { value: 'lots' as const, label: t.lots },
            ]}
            onChange={(side) => change({ side })}
          />
        ) : (
          <Switch
            label={t.drawLots}
            checked={choices.side === 'lots'}
            onChange={(isOn) => change({ side: isOn ? 'lots' : board.sideToMove })}
          />
        )}
        {choices.opponent === 'byLinks' ? (
          <NameFields {...choices} game={game} onChange={change} />
        ) : (
          <>
            <ClockFields
              game={game}
              clock={choices.clock}
              onChange={(clock) => change({ clock })}
            />
            <Switch
              label={t.teaching}
              help={t.teachingHelp}
              checked={choices.teaching}
              onChange={(teaching) => change({ teaching })}
            />
          </>
        )}
        {subject ? (
          <ChangedRules board={board} />
        ) : (
          <Rules game={game} rules={board.rules} onChange={(rules) => change({ rules })} />
        )}
        <div class="new-game-start">
          <Button kind="primary" icon="play" disabled={!!outcome} submit>
            {t.start}
          </Button>
        </div>
      </div>
    </form>
  );
}

interface ClockProps {
  game: GameKind;
  clock: string;
  onChange: (clock: string) => void;
}

function ClockFields({ game, clock, onChange }: ClockProps): JSX.Element {
  const t = text();
  const [isOther, setOther] = useState(clock !== '' && !USUAL_CLOCKS.includes(clock));
  const check = (typed: string): void => {
    new Session({ game, clock: typed }).free();
    onChange(typed);
  };
  return (
    <div>
      <Choice
        label={t.clock}
        help={t.clockHelp}
        value={isOther ? 'other' : clock}
        options={[
          { value: '', label: t.noClock },
          ...USUAL_CLOCKS.map((value) => ({ value, label: value })),
          { value: 'other', label: t.otherClock },
        ]}
        onChange={(value) => {
          setOther(value === 'other');
          onChange(value === 'other' ? '10+5' : value);
        }}
      />
      {isOther && <CheckedInput label={t.clockField} value={clock} isShort onChange={check} />}
    </div>
  );
}

function Rules(props: Parameters<typeof RuleFields>[0]): JSX.Element {
  const t = text();
  const { game, rules, onChange } = props;
  const tournament = ((): string | null => {
    try {
      return withSession(new Session({ game, rules: 'tournament' }), (it) => it.view().board.rules);
    } catch {
      return null;
    }
  })();
  const changed = changedRules({ game, rules }).map(ruleTitle).join('; ');
  return (
    <details>
      <summary>
        {t.ruleOptions}: <span class="muted">{changed || t.usualRules}</span>
      </summary>
      <div class="stack">
        <div class="row">
          <Button pressed={rules === ''} onClick={() => onChange('')}>
            {t.resetRules}
          </Button>
          {tournament !== null && (
            <Button pressed={rules === tournament} onClick={() => onChange(tournament)}>
              {t.tournament}
            </Button>
          )}
        </div>
        <RuleFields {...props} />
      </div>
    </details>
  );
}
