import { Analysis, type BoardView, say } from '../../engine';
import { playersOf } from './MoveTree';
import { savedAnalysis } from './notebook';

const PLIES_IN_TITLE = 4;

interface AnalysisSummary {
  title: string;
  board: BoardView;
  flipped: boolean;
  moves: number;
}

/** A stored analysis, for a list. Null where it cannot be read. */
export function describeAnalysis(id: string): AnalysisSummary | null {
  let analysis: Analysis;
  try {
    analysis = Analysis.restore(savedAnalysis(id).read()?.analysis ?? '');
  } catch {
    return null;
  }
  const [notation, { board }] = [analysis.notation(), analysis.view()];
  analysis.free();
  const { mainLine, lonePerson, firstToMove } = notation;
  const opening = mainLine.slice(0, PLIES_IN_TITLE).map((move) => move.label);
  const unnamed = [say(`title-${board.game}`), opening.join(' ')].filter(Boolean).join(': ');
  return {
    title: playersOf(notation) || unnamed,
    board,
    flipped: (lonePerson ?? firstToMove) === 'black',
    moves: new Set(mainLine.map((move) => move.number)).size,
  };
}
