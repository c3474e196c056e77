// The set-up that is being edited. It is stored as it changes, legal or not.

import { type GameKind, type Piece, Session, type Setup, type Square, setupView } from '../engine';
import { withSession } from '../play/saved-games';
import { readSubject } from '../shell/links';
import { storedValue } from '../storage';

export interface Draft extends Setup {
  /** The FEN that it came from, for the counters that the pieces do not show. */
  source?: string | undefined;
}

const COUNTERS = /(:[HF]\d+)+$/;

function isDraft(it: unknown): it is Draft {
  try {
    setupView(it as Setup);
    return true;
  } catch {
    return false;
  }
}

/** The one that was edited last, of either game. */
const latest = storedValue('editor', isDraft);
const putAside = (game: GameKind) => storedValue(`editor/${game}`, isDraft);

/** Stores `draft`. The other game's is kept beside it. */
export function storeDraft(draft: Draft): void {
  const before = latest.read();
  if (before && before.game !== draft.game) putAside(before.game).write(before);
  latest.write(draft);
}

export function lastDraftOf(game: GameKind): Draft {
  return (
    [latest.read(), putAside(game).read()].find((it) => it?.game === game) ?? draftOf(game, '')
  );
}

/** The FEN of the pieces, with the counters that the draft came with. */
export function withCounters(fen: string, { source = '' }: Draft): string {
  return fen.replace(COUNTERS, '') + (COUNTERS.exec(source)?.[0] ?? '');
}

export function draftOf(game: GameKind, rules: string, fen?: string): Draft {
  return draftAt(new Session({ game, rules, fen }));
}

export function firstDraft(params: URLSearchParams): Draft {
  const subject = readSubject(params);
  if (!subject) return latest.read() ?? draftOf('checkers', '');
  if (subject.kind === 'position') return draftOf(subject.game, subject.rules, subject.fen);
  const session = Session.fromPdn(subject.pdn);
  if (subject.ply !== undefined) session.goToPly(subject.ply);
  return draftAt(session);
}

/** Empties some squares, and adds pieces in place of whatever stood on theirs. */
export function withPieces(draft: Draft, emptied: Square[], added: Piece[]): Draft {
  const cleared = [...emptied, ...added.map((it) => it.square)];
  const kept = draft.pieces.filter((it) => !cleared.includes(it.square));
  return { ...draft, pieces: [...kept, ...added] };
}

function draftAt(session: Session): Draft {
  const { game, rules, pieces, sideToMove, fen } = withSession(session, (it) => it.view().board);
  return { game, rules, pieces, sideToMove, source: fen };
}
