import { type SessionView, engine } from '../engine';
import { useAnswer } from '../study/useAnswer';

/** How the game has ended, if it has. A won race gains its margin once the worker has found it. */
export function useEnding({ outcome, board }: SessionView): string | undefined {
  const { game, fen, rules } = board;
  const isWonRace = outcome?.reason === 'goal-filled' && outcome.winner !== null;
  const { value, isFresh } = useAnswer<string | undefined>(
    isWonRace
      ? async (signal, report) => report((await engine.margin({ game, fen, rules }, signal))?.text)
      : null,
    // The text stands for the language.
    [fen, rules, outcome?.text],
  );
  return (isFresh ? value : undefined) ?? outcome?.text;
}
