// A game on the screen: it passes requests to the session, stores it, and keeps it going.

import { type Arrow, moveDuration } from '../board';
import {
  type Move,
  type Reply,
  type Session,
  type SessionView,
  type Side,
  type Square,
  engine,
  isAbort,
  isRefusal,
  say,
} from '../engine';
import { Observable } from '../observable';
import { settings } from '../shell/settings';
import { type Tone, announce, messageOf } from '../ui';
import { text } from './messages';
import { type SavedGame, openGame, savedGame } from './saved-games';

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

export class Table {
  readonly view: Observable<SessionView>;
  session: Session;
  saved: SavedGame;
  remark: Remark | null = null;
  /** While the player looks at an earlier move, the computer waits. */
  isLookingBack = false;
  engineFailed = false;

  readonly #id: string;
  /** The stored text as this tab last saw it. */
  #seen: string | null;
  /** The clocks start with a move, and not when a game is opened. */
  #clocksStarted = false;
  #isCovered = false;
  /** When the last move will have come to rest on the board. */
  #restsAt = 0;
  /** Ends the searches and timers that belong to the game as it stood. */
  #work = new AbortController();

  constructor(id: string) {
    const game = openGame(id);
    this.#id = id;
    this.#seen = savedGame(id).raw();
    if (!game) throw new Error(this.#seen === null ? text().noSuchGame : text().unreadableGame);
    this.session = game.session;
    this.saved = game.saved;
    this.session.pause();
    this.view = new Observable(this.session.view());
    this.isLookingBack = this.view.value.canRedo;
  }

  /** Sets the game going. Returns the function that puts it away. */
  open(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener('visibilitychange', () => this.#interrupt(), { signal });
    addEventListener('pagehide', () => this.#stopClocks(), { signal });
    const unsubscribe = [
      savedGame(this.#id).subscribe(() => this.#catchUp()),
      settings.subscribe(() => this.#tell(null)),
    ];
    this.#goOn();
    return () => {
      listening.abort();
      unsubscribe.forEach((it) => it());
      this.#stopClocks();
      this.#work.abort();
    };
  }

  /** The clocks and the computer wait behind a dialog. */
  setCovered(isCovered: boolean): void {
    if (isCovered === this.#isCovered) return;
    this.#isCovered = isCovered;
    this.#interrupt();
  }

  get isPersonsTurn(): boolean {
    const { seats, board, outcome } = this.view.value;
    return !outcome && seats[board.sideToMove] === 'person';
  }

  choose(square: Square): void {
    this.#explainRefusal(() => {
      const move = this.session.choose(square);
      // A warning stays in view while its move is being made again.
      if (move) this.#propose(move);
      else this.#tell(this.remark?.arrows ? this.remark : null);
    });
  }

  /** Throws the refusal, for the field that the move was typed in. */
  type(typed: string): void {
    if (!this.isPersonsTurn && !this.view.value.outcome) throw new Error(text().waitForComputer);
    this.#propose(this.session.parseMove(typed));
  }

  stepBack(): void {
    this.session.stepBack();
    this.#tell(null);
  }

  letGo(): void {
    this.session.clearEntry();
    this.#tell(null);
  }

  play(move: Move): void {
    this.request(() => this.#make(move.notation));
  }

  undo(): void {
    this.#travel((it) => it.undo(), false);
  }

  redo(): void {
    this.#travel((it) => it.redo(), false);
  }

  goToPly(ply: number): void {
    const last = this.view.value.moves.length;
    if (ply >= 0 && ply <= last) this.#travel((it) => it.goToPly(ply), ply < last);
  }

  /** Lets the computer move from the position in view. */
  playOn(): void {
    this.request(() => (this.isLookingBack = false));
  }

  arrange(change: Partial<Pick<SavedGame, 'teaching' | 'flipped'>>): void {
    this.#catchUp();
    this.saved = { ...this.saved, ...change };
    this.#store();
    this.#tell(this.remark);
  }

  async hint(): Promise<void> {
    if (!this.isPersonsTurn) return;
    this.#tell({ tone: 'plain', words: text().lookingForHint });
    try {
      const move = await engine.hint(this.session, this.#work.signal);
      this.#tell(move && { tone: 'plain', words: text().tryMove(move.label), arrows: [move] });
    } catch (error) {
      if (!isAbort(error))
        this.#tell({ tone: 'refusal', words: text().engineFailed(messageOf(error)) });
    }
  }

  /** Changes the game, unless another tab has just done so or a flag has fallen. */
  request(change: (session: Session) => unknown): void {
    if (this.#catchUp()) return;
    this.remark = null;
    this.#explainRefusal(() => this.#tick() || change(this.session));
    this.#goOn();
    this.#store();
  }

  #travel(go: (session: Session) => unknown, isLookingBack: boolean): void {
    this.request((session) => {
      go(session);
      this.isLookingBack = isLookingBack;
      this.#clocksStarted = false;
      announce(session.view().board.lastMove?.text ?? text().startPosition);
    });
  }

  #propose(move: Move): void {
    const isRepeated = this.remark?.heldMove?.notation === move.notation;
    const gift = this.saved.teaching && !isRepeated ? this.session.gift(move.notation) : null;
    if (!gift) {
      this.play(move);
      return;
    }
    const arrows: Arrow[] = [
      { route: gift.reply.route, tone: 'bad' },
      { route: move.route, tone: 'other' },
    ];
    this.#tell({ tone: 'warning', words: gift.text, arrows, heldMove: move });
  }

  #make(notation: string): void {
    const isPersons = this.isPersonsTurn;
    const move = this.session.play(notation);
    this.isLookingBack = false;
    this.#clocksStarted = true;
    this.#restsAt = Date.now() + moveDuration(move);
    announce(move.text);
    const praise = isPersons && this.saved.teaching && this.session.praise();
    if (praise) this.remark = { tone: 'praise', words: praise };
  }

  /** Starts whatever the game now waits for: the clock, or the computer. */
  #goOn(): void {
    this.#work.abort();
    this.#work = new AbortController();
    this.engineFailed = false;
    const isWaiting = this.#isCovered || document.hidden || this.isLookingBack;
    this.session.pause();
    // The time in which a move is being shown is charged to nobody.
    if (this.#clocksStarted && !isWaiting) this.session.tick(Math.max(Date.now(), this.#restsAt));
    this.#tell(this.remark);

    const { clocks, computerToMove } = this.view.value;
    if (clocks?.flagFall) this.#at(clocks.flagFall + 1, () => this.request(() => undefined));
    if (computerToMove && !isWaiting) void this.#askComputer();
  }

  async #askComputer(): Promise<void> {
    const { signal } = this.#work;
    try {
      const reply = await engine.reply(this.session, signal);
      if (signal.aborted) return;
      if (this.#tick()) {
        this.request(() => undefined);
        return;
      }
      this.session.pause();
      this.#at(this.#restsAt + BREATH_MS, () => this.#takeReply(reply));
    } catch (error) {
      if (isAbort(error)) return;
      this.engineFailed = true;
      this.#work.abort();
      this.session.pause();
      this.#tell({ tone: 'refusal', words: text().engineFailed(messageOf(error)) });
    }
  }

  #takeReply({ draw, move }: Reply): void {
    const { drawOffer } = this.view.value;
    const praise = this.remark?.tone === 'praise' ? this.remark : null;
    this.request((session) => {
      this.remark = praise;
      if (drawOffer && draw === 'accept') session.acceptDraw(opposite(drawOffer));
      if (drawOffer && draw === 'decline') {
        session.declineDraw(opposite(drawOffer));
        this.remark = { tone: 'plain', words: say('draw-declined', { side: opposite(drawOffer) }) };
      }
      if (move) this.#make(move);
    });
  }

  #at(time: number, action: () => void): void {
    const timer = setTimeout(action, Math.min(Math.max(0, time - Date.now()), LONGEST_TIMER_MS));
    this.#work.signal.addEventListener('abort', () => clearTimeout(timer));
  }

  /** Charges a running clock, and returns whether its flag has just fallen. */
  #tick(): boolean {
    return Boolean(this.view.value.clocks?.running) && this.session.tick(Date.now());
  }

  #interrupt(): void {
    this.#stopClocks();
    this.#goOn();
  }

  #stopClocks(): void {
    this.#catchUp();
    if (!this.view.value.clocks?.running) return;
    this.#tick();
    this.session.pause();
    this.#store();
    this.#tell(this.remark);
  }

  #store(): void {
    this.saved = { ...this.saved, session: this.session.store(), updated: Date.now() };
    const stored = savedGame(this.#id);
    stored.write(this.saved);
    this.#seen = stored.raw();
  }

  /** Takes over what another tab has made of this game. Returns whether there was anything. */
  #catchUp(): boolean {
    const raw = savedGame(this.#id).raw();
    if (raw === this.#seen) return false;
    this.#seen = raw;
    // A game that was deleted elsewhere is stored again at its next move.
    const game = openGame(this.#id);
    if (!game) return false;
    this.session.free();
    this.session = game.session;
    this.saved = game.saved;
    const { clocks, canRedo } = this.session.view();
    this.#clocksStarted = Boolean(clocks?.running);
    this.isLookingBack = canRedo;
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
    this.remark = remark;
    this.view.set(this.session.view());
  }
}
