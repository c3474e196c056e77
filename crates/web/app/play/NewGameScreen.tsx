import './play.css';

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { Diagram } from '../board';
import { type GameKind, Session, say } from '../engine';
import { type Subject, readGameKind, readSubject } from '../shell/links';
import { type ScreenProps, hrefOf } from '../shell/router';
import { Button, CheckedInput, Choice, Switch } from '../ui';
import { OpponentFields } from './OpponentFields';
import { RuleFields } from './RuleFields';
import { text } from './messages';
import { type Choices, lastChoices, rememberChoices, startGame, teachesAgainst } from './new-game';
import { randomSeed, withSession } from './saved-games';

const USUAL_CLOCKS = ['3+2', '5+3', '15+10'];

function sessionAt(subject: Subject): Session {
  if (subject.kind === 'position') {
    const { game, fen, rules } = subject;
    return new Session({ game, fen, rules, seed: randomSeed() });
  }
  const session = Session.fromPdn(subject.pdn);
  if (subject.ply !== undefined) session.goToPly(subject.ply);
  return session;
}

export function NewGameScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  const subject = readSubject(params);
  const given = subject && withSession(sessionAt(subject), (it) => it.view());
  const game = given?.board.game ?? readGameKind(params) ?? 'checkers';
  const [choices, setChoices] = useState<Choices>(() => ({
    ...lastChoices(game),
    ...(given && { side: given.board.sideToMove }),
  }));
  const change = (it: Partial<Choices>): void => setChoices((old) => ({ ...old, ...it }));

  const newSession = (): Session =>
    subject ? sessionAt(subject) : new Session({ game, rules: choices.rules, seed: randomSeed() });
  const { board } = given ?? withSession(newSession(), (it) => it.view());
  const start = (event: Event): void => {
    event.preventDefault();
    if (!subject) rememberChoices(game, choices);
    startGame(newSession(), choices);
  };
  const sides =
    board.sideToMove === 'white' ? (['white', 'black'] as const) : (['black', 'white'] as const);

  return (
    <form class="page new-game" onSubmit={start}>
      <div class="new-game-intro">
        <Diagram view={board} flipped={choices.side === 'black'} />
        <div>
          <h1>{say(`title-${game}`)}</h1>
          {subject && <p class="muted">{t.fromPosition}</p>}
          <a href={hrefOf('rules', { game })}>{t.howToPlay}</a>
        </div>
      </div>
      <div class="card stack">
        <OpponentFields
          {...choices}
          onChange={(it) => change({ ...it, teaching: teachesAgainst({ ...choices, ...it }) })}
        />
        {choices.opponent === 'computer' ? (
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
        <ClockFields game={game} clock={choices.clock} onChange={(clock) => change({ clock })} />
        <Switch
          label={t.teaching}
          help={t.teachingHelp}
          checked={choices.teaching}
          onChange={(teaching) => change({ teaching })}
        />
        {!subject && (
          <Rules game={game} rules={board.rules} onChange={(rules) => change({ rules })} />
        )}
        <div class="new-game-start">
          <Button kind="primary" icon="play" submit>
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
  return (
    <details>
      <summary>
        {t.ruleOptions}: <span class="muted">{rules === '' ? t.usualRules : t.changedRules}</span>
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
