import type { JSX } from 'preact';

import { ruleOptions, say } from '../engine';
import { hrefOf } from '../shell/router';
import { Button, Dialog, Switch } from '../ui';
import { type Opponent, OpponentFields } from './OpponentFields';
import { text } from './messages';
import { lastChoices, seatsFor } from './new-game';
import { type LiveGame, opposite } from './live-game';

interface Props {
  live: LiveGame;
  onClose: () => void;
}

export function OptionsDialog({ live, onClose }: Props): JSX.Element {
  const t = text();
  const { seats, lonePerson, board, isFinished } = live.view.value;
  const level = [seats.white, seats.black].find((it) => it !== 'person');
  const current: Opponent = {
    opponent: level ? 'computer' : 'friend',
    level: level ?? lastChoices(board.game).level,
  };
  // A computer that joins two people takes the far side of the board.
  const side = lonePerson ?? (live.saved.flipped ? 'black' : 'white');
  const swap = (): void => {
    live.request((it) => it.setSeats(seatsFor(opposite(side), current)));
    live.arrange({ flipped: opposite(side) === 'black' });
    onClose();
  };
  const changedRules = ruleOptions(board.game, board.rules).filter(
    (it) => it.value !== it.values[0],
  );
  return (
    <Dialog title={t.gameOptions} onClose={onClose}>
      {!isFinished && (
        <OpponentFields
          {...current}
          onChange={(change) =>
            live.request((it) => it.setSeats(seatsFor(side, { ...current, ...change })))
          }
        />
      )}
      {lonePerson && !isFinished && (
        <Button icon="flip" onClick={swap}>
          {t.swap}
        </Button>
      )}
      <Switch
        label={t.teaching}
        help={t.teachingHelp}
        checked={live.saved.teaching}
        onChange={(teaching) => live.arrange({ teaching })}
      />
      {changedRules.map(({ name, title, kind, value, help }) => (
        <p key={name}>
          <b>{kind === 'switch' ? title : `${title}: ${t.ruleValue(value)}`}</b>
          <br />
          <small>{help}</small>
        </p>
      ))}
      <div class="row answers">
        <Button icon="book" href={hrefOf('rules', { game: board.game })}>
          {t.howToPlay}
        </Button>
        <Button kind="primary" onClick={onClose}>
          {t.done}
        </Button>
      </div>
    </Dialog>
  );
}

export function ResignDialog({ live, onClose }: Props): JSX.Element {
  const t = text();
  const { lonePerson, board } = live.view.value;
  const sides = lonePerson ? [lonePerson] : [board.sideToMove, opposite(board.sideToMove)];
  return (
    <Dialog title={t.askResign} onClose={onClose}>
      <div class="row answers">
        {sides.map((side) => (
          <Button
            key={side}
            kind="danger"
            onClick={() => {
              live.request((it) => it.resign(side));
              onClose();
            }}
          >
            {lonePerson ? t.yesResign : t.sideResigns(say('side-name', { side }))}
          </Button>
        ))}
        <Button kind="primary" onClick={onClose}>
          {t.keepPlaying}
        </Button>
      </div>
    </Dialog>
  );
}
