import type { JSX } from 'preact';

import { type Side, say } from '../engine';
import { Button, Dialog, Switch } from '../ui';
import { ChangedRules, HowToPlay } from './GameRules';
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
  return (
    <Dialog title={t.gameOptions} onClose={onClose}>
      {!isFinished && (
        <OpponentFields
          {...current}
          offered={['computer', 'friend']}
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
      <ChangedRules board={board} />
      <div class="row answers">
        <HowToPlay board={board} />
        <Button kind="primary" onClick={onClose}>
          {t.done}
        </Button>
      </div>
    </Dialog>
  );
}

interface ResignProps {
  /** Those that are played at this board. */
  sides: Side[];
  onResign: (side: Side) => void;
  onClose: () => void;
}

export function ResignDialog({ sides, onResign, onClose }: ResignProps): JSX.Element {
  const t = text();
  return (
    <Dialog title={t.askResign} onClose={onClose}>
      <div class="row answers">
        {sides.map((side) => (
          <Button
            key={side}
            kind="danger"
            onClick={() => {
              onResign(side);
              onClose();
            }}
          >
            {sides.length === 1 ? t.yesResign : t.sideResigns(say('side-name', { side }))}
          </Button>
        ))}
        <Button kind="primary" onClick={onClose}>
          {t.keepPlaying}
        </Button>
      </div>
    </Dialog>
  );
}
