import './play.css';

import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

import { Board, BoardLayout, MoveInput } from '../board';
import { say } from '../engine';
import { useObservable } from '../observable';
import { ShareDialog } from '../shell/ShareDialog';
import { type GameSubject, linkTo, positionOf } from '../shell/links';
import { type ScreenProps, hrefOf, navigate } from '../shell/router';
import { Tool, openDialogs, useKeys } from '../ui';
import { MoveList } from './MoveList';
import { PlayerBar } from './PlayerBar';
import { StatusCard } from './StatusCard';
import { OptionsDialog, ResignDialog } from './dialogs';
import { text } from './messages';
import { Table } from './table';

export function PlayScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  const [table] = useState(() => new Table(params.get('id') ?? ''));
  const view = useObservable(table.view);
  const isCovered = useObservable(openDialogs) > 0;
  const [dialog, setDialog] = useState<'options' | 'resign' | 'share' | null>(null);
  useLayoutEffect(() => table.open(), []);
  useLayoutEffect(() => table.setCovered(isCovered), [isCovered]);

  const { board, outcome, ply } = view;
  const { flipped } = table.saved;
  const close = (): void => setDialog(null);
  const flip = (): void => table.arrange({ flipped: !flipped });
  const hint = (): void => void table.hint();
  const offerDraw = (): void =>
    table.request((it) => it.offerDraw(view.lonePerson ?? board.sideToMove));
  const game = (): GameSubject => ({ kind: 'game', pdn: table.session.toPdn() });
  const cannotEnd = outcome !== null || table.isLookingBack;

  useKeys({
    ArrowLeft: () => table.goToPly(ply - 1),
    ArrowRight: () => table.goToPly(ply + 1),
    Home: () => table.goToPly(0),
    End: () => table.goToPly(view.moves.length),
    Escape: () => table.letGo(),
    u: () => table.undo(),
    r: () => table.redo(),
    h: hint,
    f: flip,
  });

  return (
    <>
      <h1 class="visually-hidden">{say(`title-${board.game}`)}</h1>
      <BoardLayout
        above={<PlayerBar view={view} side={flipped ? 'white' : 'black'} />}
        below={<PlayerBar view={view} side={flipped ? 'black' : 'white'} />}
        board={
          <Board
            view={board}
            flipped={flipped}
            arrows={table.remark?.arrows ?? []}
            onChoose={table.isPersonsTurn ? (square) => table.choose(square) : undefined}
            onStepBack={() => table.stepBack()}
            onCancel={() => table.letGo()}
          />
        }
      >
        <StatusCard table={table} />
        <div class="toolbar">
          <Tool icon="undo" label={t.undo} disabled={!view.canUndo} onClick={() => table.undo()} />
          <Tool icon="redo" label={t.redo} disabled={!view.canRedo} onClick={() => table.redo()} />
          <Tool icon="hint" label={t.hint} disabled={!table.isPersonsTurn} onClick={hint} />
          <Tool icon="flip" label={t.flip} onClick={flip} />
          <Tool icon="settings" label={t.options} onClick={() => setDialog('options')} />
        </div>
        <div class="toolbar">
          <Tool
            icon="draw"
            label={t.draw}
            disabled={cannotEnd || !!view.drawOffer}
            onClick={offerDraw}
          />
          <Tool
            icon="flag"
            label={t.resign}
            disabled={cannotEnd}
            onClick={() => setDialog('resign')}
          />
          <Tool
            icon="search"
            label={t.analyse}
            onClick={() => navigate(linkTo('analysis', { ...game(), ply }))}
          />
          <Tool icon="share" label={t.share} onClick={() => setDialog('share')} />
          <Tool icon="plus" label={t.another} href={hrefOf('new', { game: board.game })} />
        </div>
        <MoveList view={view} onGoTo={(it) => table.goToPly(it)} />
        <MoveInput onMove={(typed) => table.type(typed)} />
      </BoardLayout>
      {dialog === 'options' && <OptionsDialog table={table} onClose={close} />}
      {dialog === 'resign' && <ResignDialog table={table} onClose={close} />}
      {dialog === 'share' && (
        <ShareDialog position={positionOf(board)} game={game()} onClose={close} />
      )}
    </>
  );
}
