// The card beside a game's board, with the answers that it waits for.

import type { JSX } from 'preact';

import type { BoardView, Square } from '../engine';
import { Button, Status, type Tone } from '../ui';
import { text } from './messages';

export type Answer = [label: string, action: () => void];

/** The line under the headline, with its buttons; the first is the main one. */
export interface Prompt {
  words: string | null | undefined;
  tone?: Tone | undefined;
  answers?: Answer[];
}

export function PromptCard(props: Prompt & { headline: string; board: BoardView }): JSX.Element {
  const { headline, board, words, tone, answers = [] } = props;
  return (
    <Status
      headline={headline}
      detail={words}
      isAnnounced={words === board.lastMove?.text}
      tone={tone}
    >
      {answers.map(([label, action], index) => (
        <Button
          key={label}
          kind={index === 0 ? 'primary' : 'plain'}
          // The second tap of a double one would answer the next prompt unseen.
          onClick={(event) => event.detail < 2 && action()}
        >
          {label}
        </Button>
      ))}
    </Status>
  );
}

/** What a piece that is halfway through its move waits for. */
export function entryPrompt({ entry }: BoardView, choose: (square: Square) => void): Prompt | null {
  const t = text();
  const inHand = entry.squares.at(-1);
  if (inHand && entry.mayStop) {
    return { words: t.jumpOrStop, answers: [[t.stopHere, () => choose(inHand)]] };
  }
  return entry.squares.length > 1 ? { words: t.captureOn } : null;
}

export function yourTurn(board: BoardView): string {
  return board.mustCapture.length > 0 ? text().yourCapture : text().yourMove;
}
