// A game by links on the screen. Its `Correspondence` decides what happens, and a table only
// shows that, so looking at earlier moves and entering one work as in any game.

import {
  type Correspondence,
  type CorrespondenceView,
  type Square,
  Table,
  type TableView,
  isRefusal,
} from '../engine';
import { Observable } from '../observable';
import { text as playText } from '../play/messages';
import { withSession } from '../play/saved-games';
import { BadLink } from '../shell/links';
import { text as shellText } from '../shell/messages';
import { hrefOf, replaceHash } from '../shell/router';
import { settings } from '../shell/settings';
import { announce } from '../ui';
import { text } from './messages';
import { type Arrival, openCopy, receiveLink, savedCopy, storeCopy } from './saved';

export interface LinkedView {
  /** The position in view. */
  shown: TableView;
  own: CorrespondenceView;
  /** What the link that led here meant, until the player acts. */
  arrival: Arrival | null;
  refusal: string | null;
}

export class LinkedGame {
  readonly view: Observable<LinkedView>;
  game: Correspondence;

  readonly #id: string;
  readonly #table: Table;
  #arrival: Arrival | null;

  /** The game that an address brings, or the stored one that it names. */
  constructor(params: URLSearchParams) {
    const [link, storedId] = [params.get('moves'), params.get('id')];
    if (link === null && storedId === null) throw new BadLink(shellText().linkDamaged);
    const { id, arrival } =
      link === null ? { id: storedId ?? '', arrival: null } : receiveLink(link);
    const game = openCopy(id);
    if (!game) {
      throw new Error(savedCopy(id).raw() === null ? text().notHere : playText().unreadableGame);
    }
    this.game = game;
    this.#id = id;
    this.#arrival = arrival;
    this.#table = withSession(game.session(), (it) => new Table(it, 0));
    this.view = new Observable(this.#viewWith(null));
  }

  /** Follows the other tabs, in which later links open. Returns the function that ends that. */
  open(): () => void {
    replaceHash(hrefOf('link', { id: this.#id }));
    if (this.#arrival) this.#announcePosition();
    const catchUp = (): unknown => this.#catchUp();
    // A phone tells a tab in the background of nothing.
    document.addEventListener('visibilitychange', catchUp);
    const ends = [
      () => document.removeEventListener('visibilitychange', catchUp),
      savedCopy(this.#id).subscribe(catchUp),
      settings.subscribe(() => this.#show()),
    ];
    return () => ends.forEach((end) => end());
  }

  get mayMove(): boolean {
    const { own, shown } = this.view.value;
    return own.isOwnTurn && !shown.isLooking;
  }

  /** The board before the last move, for a link that has just brought that move. */
  boardBeforeNews(): TableView['board'] | null {
    const { shown, arrival } = this.view.value;
    if (shown.ply === 0 || (arrival !== 'first' && arrival !== 'ahead')) return null;
    return withSession(this.game.session(), (it) => {
      it.goToPly(shown.ply - 1);
      return it.view().board;
    });
  }

  choose(square: Square): void {
    this.#explainRefusal(() => {
      const move = this.#table.choose(square);
      if (move) this.play(move.notation);
      else this.#show();
    });
  }

  /** Throws the refusal, for the field that the move was typed in. */
  play(typed: string): void {
    if (this.view.value.shown.isLooking) throw new Error(playText().lookingBack);
    this.#change((game) => game.play(typed));
    this.#announcePosition();
  }

  /** Takes a hop back, or lets the piece go. */
  enter(step: 'stepBack' | 'clearEntry'): void {
    this.#table[step]();
    this.#show();
  }

  lookAt(ply?: number): void {
    if (ply !== undefined && (ply < 0 || ply > this.view.value.shown.moves.length)) return;
    this.#table.lookAt(ply);
    this.#show();
    this.#announcePosition();
  }

  request(name: 'undo' | 'resign' | 'offerDraw' | 'forbidStalling'): void {
    this.#explainRefusal(() => this.#change((game) => game[name]()));
  }

  /** Notes that `link` has left. The game may have gone on while a share sheet was open. */
  markSent(link: string): void {
    this.#change((game) => game.view().link === link && game.markSent());
  }

  /** A player changes the game, unless another tab has just done so. */
  #change(change: (game: Correspondence) => unknown): void {
    if (this.#catchUp()) return;
    change(this.game);
    storeCopy(this.#id, this.game);
    this.#follow();
  }

  /** Takes over what another tab has made of this game. Returns whether there was anything. */
  #catchUp(): boolean {
    const stored = openCopy(this.#id);
    if (!stored || stored.store() === this.game.store()) return false;
    this.game = stored;
    this.#follow();
    return true;
  }

  #follow(): void {
    this.#arrival = null;
    this.#table.lookAt();
    withSession(this.game.session(), (it) => this.#table.follow(it, 0));
    this.#show();
  }

  #explainRefusal(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.#show(error.message);
    }
  }

  #announcePosition(): void {
    announce(this.view.value.shown.board.lastMove?.text ?? playText().startPosition);
  }

  #show(refusal: string | null = null): void {
    this.view.set(this.#viewWith(refusal));
  }

  #viewWith(refusal: string | null): LinkedView {
    return { shown: this.#table.view(), own: this.game.view(), arrival: this.#arrival, refusal };
  }
}
