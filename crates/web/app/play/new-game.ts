// What a player chooses before a game, remembered for the next one.

import { invite } from '../correspondence/start';
import {
  type BoardView,
  type BySide,
  type GameKind,
  type Seat,
  Session,
  type Side,
  drawLots,
  levels,
  teachesByDefault,
} from '../engine';
import { hrefOf, navigate } from '../shell/router';
import { isRecord, storedValue } from '../storage';
import type { Names } from './NameFields';
import { OPPONENTS, type Opponent } from './OpponentFields';
import type { LiveGame } from './live-game';
import { addGame, randomSeed, withSession } from './saved-games';

export interface Choices extends Opponent, Names {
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
  const opponent: Opponent = {
    opponent: OPPONENTS.find((it) => it === last.opponent) ?? 'computer',
    level: levels().find((it) => it === last.level) ?? 'easy',
  };
  return {
    ...opponent,
    side: (['white', 'black', 'lots'] as const).find((it) => it === last.side) ?? usual.firstToMove,
    clock: ifAccepted('clock'),
    teaching: typeof last.teaching === 'boolean' ? last.teaching : teachesAgainst(opponent),
    rules: ifAccepted('rules'),
    ownName: typeof last.ownName === 'string' ? last.ownName : '',
    opponentName: typeof last.opponentName === 'string' ? last.opponentName : '',
  };
}

export function rememberChoices(game: GameKind, choices: Choices): void {
  stored(game).write({ ...choices });
}

export function seatsFor(side: Side, { opponent, level }: Opponent): BySide<Seat> {
  const other = opponent === 'computer' ? level : 'person';
  return side === 'white' ? { white: 'person', black: other } : { white: other, black: 'person' };
}

export function teachesAgainst({ opponent, level }: Opponent): boolean {
  return teachesByDefault(opponent === 'computer' ? level : 'person');
}

/** The side at the bottom of the board: the player's own, or else the one that is to move. */
export function nearSide(own: Side | null, board: BoardView): Side {
  return own ?? board.sideToMove;
}

/** Seats the players at `session`, stores it and goes to its screen. */
export function startGame(session: Session, choices: Omit<Choices, 'rules'>): void {
  const lots = choices.side === 'lots' ? drawLots(randomSeed()) : null;
  const side = lots ?? (choices.side as Side);
  if (choices.opponent === 'byLinks') {
    const { ownName, opponentName } = choices;
    withSession(session, (it) => invite(it, { side, ownName, opponentName }));
    return;
  }
  session.setSeats(seatsFor(side, choices));
  session.setClock(choices.clock === '' ? undefined : choices.clock);
  begin(session, choices.teaching, lots);
}

/** Starts the game that follows a finished one. Lots are drawn anew. */
export function playAgain({ table, saved }: LiveGame): void {
  const session = table.nextGame(randomSeed());
  const lots = saved.lots && drawLots(randomSeed());
  const { seats, lonePerson } = session.view();
  if (lots && lonePerson !== lots) session.setSeats({ white: seats.black, black: seats.white });
  begin(session, saved.teaching, lots);
}

function begin(session: Session, teaching: boolean, lots: Side | null): void {
  const { board, ply, lonePerson } = session.view();
  if (ply === 0) session.setTag('Date', pdnDate(new Date()));
  const flipped = nearSide(lonePerson, board) === 'black';
  const id = withSession(session, (it) => addGame(it, { teaching, flipped, lots }));
  navigate(hrefOf('play', { id }));
}

function pdnDate(date: Date): string {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((it) => String(it).padStart(2, '0')).join('.');
}
