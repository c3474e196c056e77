import { Correspondence, type Invitation, type Session } from '../engine';
import { hrefOf, navigate } from '../shell/router';
import { keepNewGame } from './saved';

/** Starts a game by links from the position of `start`, and goes to its screen. */
export function invite(start: Session, players: Omit<Invitation, 'id'>): void {
  const [bits = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  // As many bits as a number holds exactly.
  goToNewGame(new Correspondence(start, { ...players, id: Number(BigInt.asUintN(53, bits)) }));
}

export function goToNewGame(game: Correspondence): void {
  navigate(hrefOf('link', { id: keepNewGame(game) }));
}
