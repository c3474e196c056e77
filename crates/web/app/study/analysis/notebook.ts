// An analysis is stored from its first edit on, under an id of its own, so that opening a link
// never writes over earlier work.

import { Analysis, type GameKind, type NodeId, Session } from '../../engine';
import { BadLink, type Subject, readGameKind, readSubject } from '../../shell/links';
import { placeInVisit } from '../../shell/place';
import { hrefOf, replaceHash } from '../../shell/router';
import {
  type Place,
  type StoredValue,
  isRecord,
  newId,
  placeInTab,
  storedItem,
  storedNames,
} from '../../storage';
import { notifyError } from '../../ui';
import { Walk } from '../walk';
import { text } from './messages';

const FOLDER = 'analyses/';

export interface SavedAnalysis {
  /** As `Analysis.store` wrote it. */
  analysis: string;
  /** When it was last worked on, in milliseconds since 1970. */
  updated: number;
}

function isSavedAnalysis(it: unknown): it is SavedAnalysis {
  return isRecord(it) && typeof it.analysis === 'string' && typeof it.updated === 'number';
}

export function savedAnalysis(id: string): StoredValue<SavedAnalysis> {
  return storedItem(FOLDER, id, isSavedAnalysis);
}

export function savedAnalysisIds(): string[] {
  return storedNames(FOLDER);
}

/** The latest first. */
export function savedAnalyses(): (SavedAnalysis & { id: string })[] {
  return savedAnalysisIds()
    .flatMap((id) => {
      const saved = savedAnalysis(id).read();
      return saved ? [{ ...saved, id }] : [];
    })
    .sort((a, b) => b.updated - a.updated);
}

/** Every stored analysis that can be read, as PDN. */
export function analysesAsPdn(): string[] {
  return savedAnalyses().flatMap((saved) => {
    try {
      return [Analysis.restore(saved.analysis).toPdn()];
    } catch {
      return [];
    }
  });
}

function restore(id: string): Analysis {
  const saved = savedAnalysis(id).read();
  if (!saved) throw new BadLink(text().notHere);
  return atLastPlace(Analysis.restore(saved.analysis), id);
}

/** An analysis that is not stored has a place only within this visit. */
function placeOf(id: string | null): Place<NodeId> {
  return id === null ? placeInVisit('node') : placeInTab(FOLDER + id);
}

function atLastPlace(analysis: Analysis, id: string | null): Analysis {
  const place = placeOf(id).read();
  try {
    if (place !== null) analysis.goTo(place);
  } catch {
    // Another tab has deleted that move, so this one goes where that one was.
  }
  return analysis;
}

function blank(game: GameKind): Analysis {
  return new Analysis(new Session({ game }));
}

function linked(subject: Subject): Analysis {
  if (subject.kind === 'position') {
    const { game, fen, rules } = subject;
    return new Analysis(new Session({ game, fen, rules }));
  }
  const session = Session.fromPdn(subject.pdn);
  if (subject.ply !== undefined) session.goToPly(subject.ply);
  return new Analysis(session);
}

/** An analysis that keeps itself stored. */
export class Notebook extends Walk {
  id: string | null;
  #unsubscribe: (() => void) | undefined;

  private constructor(analysis: Analysis, id: string | null = null) {
    super(analysis);
    this.id = id;
  }

  /** What an address asks for. With nothing in it, that is the latest analysis. */
  static at(params: URLSearchParams): Notebook {
    const id = params.get('id');
    if (id !== null) return new Notebook(restore(id), id);
    const subject = readSubject(params);
    if (subject) return new Notebook(atLastPlace(linked(subject), null));
    const game = readGameKind(params);
    const latest = game ? undefined : savedAnalyses()[0];
    try {
      if (latest) return new Notebook(restore(latest.id), latest.id);
    } catch (error) {
      notifyError(error);
    }
    return new Notebook(blank(game ?? 'checkers'));
  }

  /** Puts its id in the address, and follows other tabs until it is closed. */
  open(): void {
    if (this.id === null) return;
    const { id } = this;
    replaceHash(hrefOf('analysis', { id }));
    this.#unsubscribe = savedAnalysis(id).subscribe(() => this.#follow(id));
  }

  close(): void {
    this.#unsubscribe?.();
  }

  /** Takes the game `pdn` in place of its own, and stays after as many plies of the main line. */
  replace(pdn: string, ply: number): void {
    this.edit(() => (this.analysis = linked({ kind: 'game', pdn, ply })));
  }

  override edit(change: (analysis: Analysis) => void): void {
    super.edit(change);
    const isNew = this.id === null;
    this.id ??= newId(FOLDER);
    savedAnalysis(this.id).write({ analysis: this.analysis.store(), updated: Date.now() });
    if (isNew) this.open();
  }

  protected override show(refusal: string | null = null): void {
    placeOf(this.id).write(this.analysis.view().node);
    super.show(refusal);
  }

  #follow(id: string): void {
    const { node } = this.analysis.view();
    placeOf(id).write(node);
    // One that was deleted elsewhere stays on this screen, and only an edit stores it again.
    if (savedAnalysis(id).read()) this.analysis = restore(id);
    this.edits += 1;
    this.show();
  }
}
