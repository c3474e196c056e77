import './editor.css';

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { Board, BoardLayout } from '../board';
import { describeSquare } from '../board/speech';
import { type Square, say, setupView } from '../engine';
import { RuleFields } from '../play/RuleFields';
import { GameChoice } from '../shell/GameChoice';
import { ShareDialog } from '../shell/ShareDialog';
import { linkTo, positionOf } from '../shell/links';
import { type ScreenProps, hrefOf, replaceHash } from '../shell/router';
import { Button, CheckedInput, Choice, Status, Tool, announce, notify, useKeys } from '../ui';
import { type Brush, Palette, isSameKind } from './Palette';
import {
  type Draft,
  draftOf,
  firstDraft,
  lastDraftOf,
  storeDraft,
  withCounters,
  withPieces,
} from './draft';
import { text } from './messages';

const WHITE_MAN = { side: 'white', role: 'man' } as const;

export function EditorScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  const [draft, setDraft] = useState(() => firstDraft(params));
  const [earlier, setEarlier] = useState<Draft[]>([]);
  const [chosenBrush, setBrush] = useState<Brush>(WHITE_MAN);
  const [flipped, setFlipped] = useState(false);
  const [isSharing, setSharing] = useState(false);
  const [isFenRefused, setFenRefused] = useState(false);

  const { game, rules, pieces } = draft;
  const { board, roles, unplayable, ...checked } = setupView(draft);
  const problem = isFenRefused ? t.fenRefused : checked.problem;
  const obstacle = problem ?? unplayable;
  const position = { ...positionOf(board), fen: withCounters(board.fen, draft) };
  const brush = chosenBrush && !roles.includes(chosenBrush.role) ? WHITE_MAN : chosenBrush;

  const show = (next: Draft, before: Draft[]): void => {
    setDraft(next);
    setEarlier(before);
    // One that came by a link is not stored yet.
    if (next.game !== game) storeDraft(draft);
    storeDraft(next);
    // A reload must bring back the edits, and not the link that they began with.
    replaceHash(hrefOf('editor'));
  };
  const edit = (next: Draft): void => show(next, [...earlier, draft]);
  const undo = (): void => show(earlier.at(-1) ?? draft, earlier.slice(0, -1));
  const flip = (): void => setFlipped(!flipped);
  useKeys({ u: undo, f: flip });

  const pieceOn = (square: Square) => pieces.find((it) => it.square === square);
  const isUsable = (square: Square): boolean => {
    if (!(square in board.names)) notify(say('refusal-square-light', { square }));
    return square in board.names;
  };
  const paint = (square: Square): void => {
    if (!isUsable(square)) return;
    const added = brush && !isSameKind(brush, pieceOn(square)) ? [{ ...brush, square }] : [];
    const next = withPieces(draft, [square], added);
    edit(next);
    announce(describeSquare(setupView(next).board, square, false));
  };
  const carry = (from: Square, to: Square | null): void => {
    const piece = pieceOn(from);
    if (!piece || to === from || (to && !isUsable(to))) return;
    edit(withPieces(draft, [from], to ? [{ ...piece, square: to }] : []));
  };
  const changeRules = (changed: string): void => {
    const isAtStart = board.fen === setupView(draftOf(game, rules)).fen;
    const { pieces: usual } = draftOf(game, changed);
    edit({ ...draft, rules: changed, pieces: isAtStart ? usual : pieces });
  };

  return (
    <>
      <h1 class="visually-hidden">{t.title}</h1>
      <BoardLayout
        board={<Board view={board} flipped={flipped} onChoose={paint} onCarry={carry} />}
      >
        <Palette roles={roles} brush={brush} onChange={setBrush} />
        <div class="toolbar">
          <Tool icon="first" label={t.start} onClick={() => edit(draftOf(game, rules))} />
          <Tool
            icon="close"
            label={t.clear}
            onClick={() => edit({ ...draft, pieces: [], source: undefined })}
          />
          <Tool icon="undo" label={t.undo} disabled={earlier.length === 0} onClick={undo} />
          <Tool icon="flip" label={t.flip} onClick={flip} />
          <Tool
            icon="share"
            label={t.share}
            disabled={!!problem}
            onClick={() => setSharing(true)}
          />
        </div>
        <Status
          headline={problem ? t.notReady : unplayable ? t.unplayable : t.ready}
          detail={obstacle ?? t.help}
          tone={obstacle ? 'warning' : 'plain'}
        >
          <Button kind="primary" icon="play" disabled={!!obstacle} href={linkTo('new', position)}>
            {t.play}
          </Button>
          <Button icon="search" disabled={!!problem} href={linkTo('analysis', position)}>
            {t.analyse}
          </Button>
        </Status>
        <div class="card stack">
          <GameChoice game={game} onChange={(it) => edit(lastDraftOf(it))} />
          <Choice
            label={t.toMove}
            value={draft.sideToMove}
            options={(['white', 'black'] as const).map((side) => ({
              value: side,
              label: say('side-name', { side }),
            }))}
            onChange={(sideToMove) => edit({ ...draft, sideToMove })}
          />
          <CheckedInput
            label={t.fen}
            value={position.fen}
            source={draft}
            onVerdict={setFenRefused}
            onChange={(fen) => edit(draftOf(game, rules, fen))}
          />
          <details>
            <summary>{t.rules}</summary>
            <div class="stack">
              <RuleFields game={game} rules={rules} onChange={changeRules} />
            </div>
          </details>
        </div>
      </BoardLayout>
      {isSharing && <ShareDialog position={position} onClose={() => setSharing(false)} />}
    </>
  );
}
