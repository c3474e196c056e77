// What a game by links waits for, and what its last link meant.

import type { JSX } from 'preact';

import { type CorrespondenceView, type SessionView, say } from '../engine';
import { type Answer, type Prompt, PromptCard, entryPrompt, yourTurn } from '../play/Prompt';
import { opposite } from '../play/live-game';
import { text as playText } from '../play/messages';
import { withSession } from '../play/saved-games';
import { useEnding } from '../play/useEnding';
import { linkTo } from '../shell/links';
import { navigate } from '../shell/router';
import type { LinkedGame } from './linked-game';
import { text } from './messages';
import { goToNewGame } from './start';

interface Props {
  linked: LinkedGame;
  onSend: () => void;
}

export function opponentName({ names, side }: CorrespondenceView): string {
  return names[opposite(side)];
}

/** Whose turn it is, or how the game ended. */
export function turnText(own: CorrespondenceView, game: SessionView): string {
  const t = text();
  if (game.outcome) return game.status;
  if (own.mustSend) return game.moves.length === 0 ? t.sendInvitation : t.sendMove;
  return own.isOwnTurn ? yourTurn(game.board) : t.waiting(opponentName(own));
}

export function LinkStatus(props: Props): JSX.Element {
  const { shown, own, arrival, refusal } = props.linked.view.value;
  const { words, tone, answers } = prompt(props);
  const result = useEnding(shown);
  const news = arrival === 'first' ? text().youPlay[own.side] : arrival && text().arrivals[arrival];
  const isOdd =
    arrival === 'departs' || arrival === 'offer-crossed' || arrival === 'ahead-on-both-sides';
  return (
    <PromptCard
      board={shown.board}
      headline={result ?? (shown.isLooking ? shown.status : turnText(own, shown))}
      words={refusal ?? (news ? [news, words].join(' ') : words)}
      tone={refusal ? 'refusal' : isOdd ? 'warning' : tone}
      answers={answers}
    />
  );
}

function prompt(props: Props): Prompt {
  const { linked, onSend } = props;
  const t = text();
  const { shown, own } = linked.view.value;
  if (shown.isLooking) {
    const answers: Answer[] = [[playText().toLastMove, () => linked.lookAt()]];
    return { words: playText().lookingBack, answers };
  }
  if (own.mustSend) {
    const words = [shown.drawOffer && t.youOffer, shown.outcome ? t.sendEnd : t.howToSend];
    return { words: words.filter(Boolean).join(' '), answers: [[t.send, onSend]] };
  }
  if (shown.outcome) return ending(linked);
  if (own.isOwnTurn) return entryPrompt(shown.board, (it) => linked.choose(it)) ?? ownTurn(linked);
  return { words: shown.drawOffer ? t.youOffer : t.answerComes };
}

function ending(linked: LinkedGame): Prompt {
  const { shown, own } = linked.view.value;
  const hasWon = shown.outcome?.winner === own.side;
  const review = (): void => {
    const pdn = withSession(linked.game.session(), (it) => it.toPdn());
    navigate(linkTo('analysis', { kind: 'game', pdn, review: true }));
  };
  const answers: Answer[] = [[text().returnGame, () => goToNewGame(linked.game.returnGame())]];
  if (shown.ply > 0) answers.push([playText().review, review]);
  return { words: hasWon ? playText().youWin : null, tone: hasWon ? 'praise' : 'plain', answers };
}

function ownTurn(linked: LinkedGame): Prompt {
  const t = playText();
  const { shown, own } = linked.view.value;
  const { drawOffer, stall, deadline, board } = shown;
  if (drawOffer) {
    const words = [say('draw-offered', { side: drawOffer }), text().moveDeclines, deadline]
      .join(' ')
      .trim();
    return { words, answers: [[t.accept, () => linked.request('offerDraw')]] };
  }
  if (stall) {
    const adopt = (): void => linked.request('forbidStalling');
    return { words: stall.text, tone: 'warning', answers: [[t.adoptRule, adopt]] };
  }
  if (deadline) return { words: deadline, tone: 'warning' };
  if (own.adoptedDeadline !== null) return { words: text().ruleAdopted(own.adoptedDeadline) };
  return { words: board.lastMove?.text ?? t.howToMove };
}
