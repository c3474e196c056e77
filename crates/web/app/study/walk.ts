import { useMemo } from 'preact/hooks';

import { Analysis, type AnalysisView, type NodeId, type Square, isRefusal } from '../engine';
import { Observable, useObservable } from '../observable';
import { useSettings } from '../shell/settings';
import { announce } from '../ui';
import { text } from './messages';

/** Someone's way through a tree of moves. It tells the screen of each change. */
export class Walk {
  readonly changes = new Observable(0);
  analysis: Analysis;
  /** Counts the changes of the tree itself. */
  edits = 0;
  /** Why the last square was turned down. */
  refusal: string | null = null;

  constructor(analysis: Analysis) {
    this.analysis = analysis;
  }

  choose(square: Square): void {
    try {
      const move = this.analysis.choose(square);
      if (move) this.play(move.notation);
      else this.show();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.show(error.message);
    }
  }

  stepBack(): void {
    this.analysis.stepBack();
    this.show();
  }

  letGo(): void {
    this.analysis.clearEntry();
    this.show();
  }

  play(notation: string): void {
    this.edit((analysis) => analysis.play(notation));
    this.#announce();
  }

  goTo(node: NodeId | null | undefined): void {
    if (node === null || node === undefined) return;
    this.analysis.goTo(node);
    this.show();
    this.#announce();
  }

  edit(change: (analysis: Analysis) => void): void {
    change(this.analysis);
    this.edits += 1;
    this.show();
  }

  protected show(refusal: string | null = null): void {
    this.refusal = refusal;
    this.changes.set(this.changes.value + 1);
  }

  /** Deletes the move in view with all after it, and returns what undoes that until the next edit. */
  delete(): () => void {
    const before = this.analysis.store();
    this.edit((it) => it.delete());
    const { edits } = this;
    return () => {
      if (this.edits === edits) this.edit(() => (this.analysis = Analysis.restore(before)));
    };
  }

  #announce(): void {
    const { board, comment } = this.analysis.view();
    announce(`${board.lastMove?.text ?? text().atStart} ${comment}`);
  }
}

export function useWalk(walk: Walk): AnalysisView {
  const changes = useObservable(walk.changes);
  const settings = useSettings();
  return useMemo(() => walk.analysis.view(), [walk, changes, settings]);
}
