// What a player chooses before a game, remembered for the next one.

import {
  type BySide,
  type GameKind,
  type Seat,
  Session,
  type Side,
  drawLots,
  levels,
} from '../engine';
import { hrefOf, navigate } from '../shell/router';
import { isRecord, storedValue } from '../storage';
import type { Opponent } from './OpponentFields';
import { addGame, randomSeed, withSession } from './saved-games';

export interface Choices extends Opponent {
  side: Side | 'lots';
  /** Such as `5+3`, or empty. */
  clock: string;
  teaching: boolean;
  rules: string;
}

const stored = (game: GameKind) => storedValue(`choices/${game}`, isRecord);

export function lastChoices(game: GameKind): Choices {
  const last = stored(game).read() ?? {};
  const usual = withSession(new Session({ game }), (it) => it.view());
  const ifAccepted = (name: 'clock' | 'rules'): string => {
    try {
      const value = last[name];
      if (typeof value !== 'string') return '';
      new Session({ game, [name]: value }).free();
      return value;
    } catch {
      return '';
    }
  };
  return {
    opponent: last.opponent === 'friend' ? 'friend' : 'computer',
    level: levels().find((it) => it === last.level) ?? 'easy',
    side: (['white', 'black', 'lots'] as const).find((it) => it === last.side) ?? usual.firstToMove,
    clock: ifAccepted('clock'),
    teaching: last.teaching !== false,
    rules: ifAccepted('rules'),
  };
}

export function rememberChoices(game: GameKind, choices: Choices): void {
  stored(game).write({ ...choices });
}

export function seatsFor(side: Side, { opponent, level }: Opponent): BySide<Seat> {
  const other = opponent === 'friend' ? 'person' : level;
  return side === 'white' ? { white: 'person', black: other } : { white: other, black: 'person' };
}

/** Seats the players at `session`, stores it and goes to its screen. */
export function startGame(session: Session, choices: Omit<Choices, 'rules'>): void {
  const { board, ply } = session.view();
  const drawn = drawLots(randomSeed());
  const side = choices.side === 'lots' ? drawn : choices.side;
  session.setSeats(seatsFor(side, choices));
  session.setClock(choices.clock === '' ? undefined : choices.clock);
  if (ply === 0) session.setTag('Date', pdnDate(new Date()));
  const id = addGame(session, {
    teaching: choices.teaching,
    flipped: (choices.opponent === 'friend' ? board.sideToMove : side) === 'black',
    lots: choices.side === 'lots' ? drawn : null,
  });
  session.free();
  navigate(hrefOf('play', { id }));
}

function pdnDate(date: Date): string {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((it) => String(it).padStart(2, '0')).join('.');
}
