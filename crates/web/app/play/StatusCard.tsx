// What is going on in the game, and the answers that it waits for.

import type { JSX } from 'preact';

import { Session, say } from '../engine';
import { linkTo } from '../shell/links';
import { navigate } from '../shell/router';
import { Button, Status, type Tone } from '../ui';
import { text } from './messages';
import { startGame } from './new-game';
import { randomSeed } from './saved-games';
import { type Table, opposite } from './table';

type Answer = [label: string, action: () => void];

/** The line under the headline, with its buttons; the first is the main one. */
interface Prompt {
  words: string | null | undefined;
  tone?: Tone;
  answers?: Answer[];
}

export function StatusCard({ table }: { table: Table }): JSX.Element {
  const {
    words,
    tone,
    answers = [],
  } = ending(table) ?? remark(table) ?? question(table) ?? advice(table);
  return (
    <Status
      headline={headline(table)}
      detail={words}
      isAnnounced={words === table.view.value.board.lastMove?.text}
      tone={tone}
    >
      {answers.map(([label, action], index) => (
        <Button key={label} kind={index === 0 ? 'primary' : 'plain'} onClick={action}>
          {label}
        </Button>
      ))}
    </Status>
  );
}

function headline(table: Table): string {
  const t = text();
  const { status, outcome, lonePerson, computerToMove, board } = table.view.value;
  if (lonePerson && outcome?.winner === lonePerson) return t.youWin;
  if (outcome || !lonePerson || table.isLookingBack || table.engineFailed) return status;
  if (computerToMove) return t.thinking;
  return board.mustCapture.length > 0 ? t.yourCapture : t.yourMove;
}

function ending(table: Table): Prompt | null {
  const t = text();
  const { outcome, lonePerson, ply } = table.view.value;
  if (!outcome) return null;
  const hasWon = lonePerson !== null && outcome.winner === lonePerson;
  const review = (): void =>
    navigate(linkTo('analysis', { kind: 'game', pdn: table.session.toPdn(), review: true }));
  const answers: Answer[] = [[t.playAgain, () => playAgain(table)]];
  if (ply > 0) answers.push([t.review, review]);
  const words = [hasWon && outcome.text, table.saved.teaching && table.session.closingNote()];
  return { words: words.filter(Boolean).join(' '), tone: hasWon ? 'praise' : 'plain', answers };
}

function remark(table: Table): Prompt | null {
  const t = text();
  if (!table.remark) return null;
  const { words, tone, heldMove } = table.remark;
  if (table.engineFailed) return { words, tone, answers: [[t.tryAgain, () => table.playOn()]] };
  // Between two people, the next goal is the other one's.
  if (tone === 'praise' && table.view.value.lonePerson)
    return { words: [words, goal(table)].join(' '), tone };
  if (!heldMove) return { words, tone };
  const answers: Answer[] = [
    [t.thinkAgain, () => table.letGo()],
    [t.playAnyway, () => table.play(heldMove)],
  ];
  return { words, tone, answers };
}

function question(table: Table): Prompt | null {
  const t = text();
  const { board, drawOffer, seats, stall, moves } = table.view.value;
  const inHand = board.entry.squares.at(-1);
  if (inHand && board.entry.mayStop) {
    return { words: t.jumpOrStop, answers: [[t.stopHere, () => table.choose(inHand)]] };
  }
  if (board.entry.squares.length > 1) return { words: t.captureOn };
  if (table.isLookingBack) {
    const answers: Answer[] = [
      [t.toLastMove, () => table.goToPly(moves.length)],
      [t.playOn, () => table.playOn()],
    ];
    return { words: t.lookingBack, answers };
  }
  if (drawOffer) {
    const asked = opposite(drawOffer);
    const answers: Answer[] = [
      [t.accept, () => table.request((it) => it.acceptDraw(asked))],
      [t.decline, () => table.request((it) => it.declineDraw(asked))],
    ];
    const words = say('draw-offered', { side: drawOffer });
    return { words, answers: seats[asked] === 'person' ? answers : [] };
  }
  const adopt = (): void => table.request((it) => it.forbidStalling());
  return stall && { words: stall.text, tone: 'warning', answers: [[t.adoptRule, adopt]] };
}

function advice(table: Table): Prompt {
  const t = text();
  const { deadline, ply, lonePerson, board } = table.view.value;
  const { lots } = table.saved;
  if (deadline) return { words: deadline, tone: 'warning' };
  if (ply >= 2) return { words: goal(table) ?? board.lastMove?.text };
  if (lots) return { words: lonePerson ? t.lotsGiveYou(lonePerson) : t.lotsGiveLeft(lots) };
  return { words: table.isPersonsTurn ? [goal(table), t.howToMove].join(' ').trim() : null };
}

function goal({ saved, session, view }: Table): string | undefined {
  const { lonePerson, board } = view.value;
  return (saved.teaching ? session.nextGoal(lonePerson ?? board.sideToMove) : null) ?? undefined;
}

function playAgain({ view, saved }: Table): void {
  const { board, startFen, seats, lonePerson, clocks, firstToMove } = view.value;
  const level = [seats.white, seats.black].find((it) => it !== 'person');
  startGame(
    new Session({ game: board.game, fen: startFen, rules: board.rules, seed: randomSeed() }),
    {
      opponent: level ? 'computer' : 'friend',
      level: level ?? 'easy',
      side: saved.lots ? 'lots' : (lonePerson ?? firstToMove),
      clock: clocks?.control ?? '',
      teaching: saved.teaching,
    },
  );
}
