// What is going on in a game at this board.

import type { JSX } from 'preact';

import { say } from '../engine';
import { linkTo } from '../shell/links';
import { navigate } from '../shell/router';
import { type Answer, type Prompt, PromptCard, entryPrompt, yourTurn } from './Prompt';
import { text } from './messages';
import { playAgain } from './new-game';
import { type LiveGame, opposite } from './live-game';
import { useEnding } from './useEnding';

export function StatusCard({ live }: { live: LiveGame }): JSX.Element {
  const result = useEnding(live.view.value);
  const prompt = ending(live, result) ?? remark(live) ?? question(live) ?? advice(live);
  return <PromptCard headline={headline(live, result)} board={live.view.value.board} {...prompt} />;
}

function headline(live: LiveGame, result: string | undefined): string {
  const t = text();
  const { status, outcome, lonePerson, computerToMove, board, isLooking } = live.view.value;
  if (lonePerson && outcome?.winner === lonePerson) return t.youWin;
  if (result) return result;
  if (!lonePerson || isLooking || live.engineFailed) return status;
  return computerToMove ? t.thinking : yourTurn(board);
}

function ending(live: LiveGame, result: string | undefined): Prompt | null {
  const t = text();
  const { outcome, lonePerson, ply, closingNote } = live.view.value;
  if (!outcome) return null;
  const hasWon = lonePerson !== null && outcome.winner === lonePerson;
  const review = (): void =>
    navigate(linkTo('analysis', { kind: 'game', pdn: live.toPdn(), review: true }));
  const answers: Answer[] = [[t.playAgain, () => playAgain(live)]];
  if (ply > 0) answers.push([t.review, review]);
  const words = [hasWon && result, closingNote];
  return { words: words.filter(Boolean).join(' '), tone: hasWon ? 'praise' : 'plain', answers };
}

function remark(live: LiveGame): Prompt | null {
  const t = text();
  if (!live.remark) return null;
  const { words, tone, heldMove } = live.remark;
  if (live.engineFailed) return { words, tone, answers: [[t.tryAgain, () => live.request()]] };
  const warning = deadline(live);
  if (tone === 'praise' && warning) return { words: `${words} ${warning}`, tone: 'warning' };
  // Between two people, the next goal is the other one's.
  if (tone === 'praise' && live.view.value.lonePerson)
    return { words: [words, live.view.value.goal].join(' '), tone };
  if (!heldMove) return { words, tone };
  const answers: Answer[] = [
    [t.thinkAgain, () => live.letGo()],
    [t.playAnyway, () => live.attempt(heldMove)],
  ];
  return { words, tone, answers };
}

function question(live: LiveGame): Prompt | null {
  const t = text();
  const { board, drawOffer, seats, stall, isLooking } = live.view.value;
  const entering = entryPrompt(board, (square) => live.choose(square));
  if (entering) return entering;
  if (isLooking) {
    const answers: Answer[] = [
      [t.toLastMove, () => live.lookAt()],
      [t.playOn, () => live.request((it) => it.playOn())],
    ];
    return { words: t.lookingBack, answers };
  }
  if (drawOffer) {
    const asked = opposite(drawOffer);
    const answers: Answer[] = [
      [t.accept, () => live.request((it) => it.answerDraw(true))],
      [t.decline, () => live.request((it) => it.answerDraw(false))],
    ];
    const words = [say('draw-offered', { side: drawOffer }), deadline(live)].join(' ').trim();
    return { words, answers: seats[asked] === 'person' ? answers : [] };
  }
  const adopt = (): void => live.request((it) => it.forbidStalling());
  return stall && { words: stall.text, tone: 'warning', answers: [[t.adoptRule, adopt]] };
}

/** A deadline speaks to the side to move, so the computer's is not shown. */
function deadline(live: LiveGame): string | null {
  const view = live.view.value;
  return view.isPersonsTurn ? view.deadline : null;
}

function advice(live: LiveGame): Prompt {
  const t = text();
  const { ply, lonePerson, board, goal, isPersonsTurn } = live.view.value;
  const { lots } = live.saved;
  const warning = deadline(live);
  if (warning) return { words: warning, tone: 'warning' };
  if (ply >= 2) return { words: goal ?? board.lastMove?.text };
  if (lots) return { words: lonePerson ? t.lotsGiveYou(lonePerson) : t.lotsGiveLeft(lots) };
  return { words: isPersonsTurn ? [goal, t.howToMove].join(' ').trim() : null };
}
