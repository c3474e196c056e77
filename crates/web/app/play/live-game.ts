// A game on the screen. Its table decides what happens; this passes requests to it, supplies the
// time and the computer's replies, and keeps the game stored.

import { type Arrow, moveDuration } from '../board';
import {
  type Move,
  type Reply,
  type Side,
  type Square,
  Table,
  type TableView,
  engine,
  isAbort,
  isRefusal,
  say,
} from '../engine';
import { Observable } from '../observable';
import { hrefOf, replaceHash } from '../shell/router';
import { settings } from '../shell/settings';
import { type Tone, announce, messageOf, notify } from '../ui';
import { text } from './messages';
import { type SavedGame, addGame, openGame, savedGame, withSession } from './saved-games';

/** The least time between a move coming to rest and the computer's answer. */
const BREATH_MS = 250;
/** A timer's delay is cut to 32 bits, so one far outside them could be anything. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Something said about the last request. */
export interface Remark {
  tone: Tone;
  words: string;
  arrows?: Arrow[];
  /** A move that teaching holds back until it is made again. */
  heldMove?: Move;
}

export function opposite(side: Side): Side {
  return side === 'white' ? 'black' : 'white';
}

export class LiveGame {
  readonly view: Observable<TableView>;
  readonly table: Table;
  saved: SavedGame;
  remark: Remark | null = null;
  engineFailed = false;

  #id: string;
  /** The stored text as this tab last saw it. */
  #seen: string | null;
  #unsubscribe: (() => void) | undefined;
  #isCovered = false;
  /** When the last move will have come to rest on the board. */
  #restsAt = 0;
  /** Ends the search and the timers that belong to the game as it stood. */
  #work = new AbortController();
  /** The search for a hint, while the remark says that one is under way. */
  #hinting: { remark: Remark; search: AbortController } | null = null;

  constructor(id: string) {
    const game = openGame(id);
    this.#id = id;
    this.#seen = savedGame(id).raw();
    if (!game) throw new Error(this.#seen === null ? text().noSuchGame : text().unreadableGame);
    this.saved = game.saved;
    this.table = withSession(game.session, (it) => new Table(it, Date.now()));
    this.table.setTeaching(game.saved.teaching);
    this.view = new Observable(this.table.view());
  }

  /** Sets the game going. Returns the function that puts it away. */
  open(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener('visibilitychange', () => this.#interrupt(), { signal });
    addEventListener('pagehide', () => this.#pause(), { signal });
    addEventListener('pageshow', ({ persisted }) => persisted && this.#interrupt(), { signal });
    const unsubscribe = settings.subscribe(() => this.#tell(null));
    this.#subscribe();
    this.#goOn();
    return () => {
      listening.abort();
      unsubscribe();
      this.#unsubscribe?.();
      this.#pause();
      this.#work.abort();
      this.#hinting?.search.abort();
    };
  }

  /** The clocks and the computer wait behind a dialog. */
  setCovered(isCovered: boolean): void {
    if (isCovered === this.#isCovered) return;
    this.#isCovered = isCovered;
    this.#interrupt();
  }

  toPdn(): string {
    return withSession(this.table.session(), (it) => it.toPdn());
  }

  choose(square: Square): void {
    this.#explainRefusal(() => {
      const move = this.table.choose(square);
      // A warning stays in view while its move is being made again.
      if (move) this.attempt(move);
      else this.#tell(this.remark?.arrows ? this.remark : null);
    });
  }

  /** Throws the refusal, for the field that the move was typed in. */
  type(typed: string): void {
    const { isPersonsTurn, outcome } = this.view.value;
    if (!isPersonsTurn && !outcome) throw new Error(text().waitForComputer);
    this.attempt(this.table.parseMove(typed));
  }

  stepBack(): void {
    this.table.stepBack();
    this.#tell(null);
  }

  letGo(): void {
    this.table.clearEntry();
    this.#tell(null);
  }

  attempt(move: Move): void {
    this.request((table) => {
      const { held, praise } = table.attempt(move.notation);
      if (held) {
        const arrows: Arrow[] = [
          { route: held.reply.route, tone: 'bad' },
          { route: move.route, tone: 'other' },
        ];
        this.remark = { tone: 'warning', words: held.text, arrows, heldMove: move };
        return;
      }
      this.#show(move);
      this.remark = praise === null ? null : { tone: 'praise', words: praise };
    });
  }

  undo(): void {
    this.request((table) => table.undo());
    this.#announcePosition();
  }

  redo(): void {
    this.request((table) => table.redo());
    this.#announcePosition();
  }

  /** Shows the position after `ply` plies or, with none, the game as it stands. */
  lookAt(ply?: number): void {
    if (ply !== undefined && (ply < 0 || ply > this.view.value.moves.length)) return;
    this.table.lookAt(ply);
    this.#tell(this.engineFailed ? this.remark : null);
    this.#announcePosition();
  }

  arrange(change: Partial<Pick<SavedGame, 'teaching' | 'flipped'>>): void {
    this.#catchUp();
    this.#write({ ...this.saved, ...change }, false);
    this.table.setTeaching(this.saved.teaching);
    this.#tell(this.remark);
  }

  async hint(): Promise<void> {
    if (!this.view.value.isPersonsTurn) return;
    const search = new AbortController();
    const remark: Remark = { tone: 'plain', words: text().lookingForHint };
    this.#tell(remark);
    this.#hinting = { remark, search };
    try {
      const session = this.table.sessionInView();
      const move = await withSession(session, (it) => engine.hint(it, search.signal));
      if (search.signal.aborted) return;
      this.#hinting = null;
      this.#tell(move && { tone: 'plain', words: text().tryMove(move.label), arrows: [move] });
    } catch (error) {
      if (!isAbort(error))
        this.#tell({ tone: 'refusal', words: text().engineFailed(messageOf(error)) });
    }
  }

  /** A player changes the game, unless another tab has just done so or a flag has fallen. */
  request(change: (table: Table) => unknown = () => undefined): void {
    this.#change(change, true);
  }

  #change(change: (table: Table) => unknown, isPlayers: boolean): void {
    if (this.#catchUp()) return;
    this.remark = null;
    this.#explainRefusal(() => this.table.tick(Date.now()) || change(this.table));
    const finished = this.table.takeFinished();
    finished?.free();
    if (finished) this.#branchOff();
    this.#goOn();
    this.#store(isPlayers);
  }

  /** Leaves the finished game as it is stored, and goes on under another id. */
  #branchOff(): void {
    this.#id = withSession(this.table.session(), (it) => addGame(it, this.saved));
    this.#subscribe();
    replaceHash(hrefOf('play', { id: this.#id }));
    notify(text().finishedKept);
  }

  #announcePosition(): void {
    announce(this.view.value.board.lastMove?.text ?? text().startPosition);
  }

  /** The time in which a move is being shown is charged to nobody. */
  #show(move: Move): void {
    this.table.pause(Date.now());
    this.#restsAt = Date.now() + moveDuration(move);
    announce(move.text);
  }

  /** Starts whatever the game now waits for: the clock, or the computer. */
  #goOn(): void {
    this.#work.abort();
    this.#work = new AbortController();
    this.engineFailed = false;
    const isWaiting = this.#isCovered || document.hidden;
    if (!isWaiting) this.table.resume(Math.max(Date.now(), this.#restsAt));
    this.#tell(this.remark);

    const { clocks, computerToMove } = this.view.value;
    const flagFall = clocks?.flagFall;
    if (flagFall && !isWaiting) this.#at(flagFall + 1, () => this.#change(() => undefined, false));
    if (computerToMove && !isWaiting) void this.#askComputer();
  }

  async #askComputer(): Promise<void> {
    const { signal } = this.#work;
    try {
      const reply = await withSession(this.table.session(), (it) => engine.reply(it, signal));
      if (signal.aborted) return;
      if (this.table.pause(Date.now())) this.#change(() => undefined, false);
      else this.#at(this.#restsAt + BREATH_MS, () => this.#takeReply(reply));
    } catch (error) {
      if (isAbort(error)) return;
      this.engineFailed = true;
      this.#work.abort();
      this.table.pause(Date.now());
      this.#tell({ tone: 'refusal', words: text().engineFailed(messageOf(error)) });
    }
  }

  #takeReply(reply: Reply): void {
    const { drawOffer } = this.view.value;
    const praise = this.remark?.tone === 'praise' ? this.remark : null;
    this.#change((table) => {
      table.takeReply(reply);
      const move = reply.move && withSession(table.session(), (it) => it.view().board.lastMove);
      if (move) this.#show(move);
      this.remark =
        drawOffer && reply.draw === 'decline'
          ? { tone: 'plain', words: say('draw-declined', { side: opposite(drawOffer) }) }
          : praise;
    }, false);
  }

  #at(time: number, action: () => void): void {
    const timer = setTimeout(action, Math.min(Math.max(0, time - Date.now()), LONGEST_TIMER_MS));
    this.#work.signal.addEventListener('abort', () => clearTimeout(timer));
  }

  #interrupt(): void {
    this.#pause();
    this.#goOn();
    this.#store(false);
  }

  #pause(): void {
    this.#catchUp();
    this.table.pause(Date.now());
    this.#store(false);
  }

  /** Stores the game if it has changed. Only a player's act brings back one that was deleted. */
  #store(isPlayers: boolean): void {
    const session = withSession(this.table.session(), (it) => it.store());
    if (session === this.saved.session) return;
    this.#write({ ...this.saved, session, updated: Date.now() }, isPlayers);
  }

  #write(saved: SavedGame, mayAdd: boolean): void {
    const stored = savedGame(this.#id);
    this.saved = saved;
    if (mayAdd || stored.raw() !== null) stored.write(saved);
    this.#seen = stored.raw();
  }

  #subscribe(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = savedGame(this.#id).subscribe(() => this.#catchUp());
  }

  /** Takes over what another tab has made of this game. Returns whether there was anything. */
  #catchUp(): boolean {
    const raw = savedGame(this.#id).raw();
    if (raw === this.#seen) return false;
    this.#seen = raw;
    const game = openGame(this.#id);
    if (!game) return false;
    this.saved = game.saved;
    withSession(game.session, (it) => this.table.follow(it, Date.now()));
    this.table.setTeaching(game.saved.teaching);
    this.remark = null;
    this.#goOn();
    return true;
  }

  #explainRefusal(action: () => unknown): void {
    try {
      action();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.#tell({ tone: 'refusal', words: error.message });
    }
  }

  #tell(remark: Remark | null): void {
    if (this.#hinting && this.#hinting.remark !== remark) {
      this.#hinting.search.abort();
      this.#hinting = null;
    }
    this.remark = remark;
    this.view.set(this.table.view());
  }
}
