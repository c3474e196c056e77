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
import { MoveList, lookingKeys } from './MoveList';
import { PlayerBar } from './PlayerBar';
import { StatusCard } from './StatusCard';
import { OptionsDialog, ResignDialog } from './dialogs';
import { text } from './messages';
import { LiveGame, opposite } from './live-game';

export function PlayScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  const [live] = useState(() => new LiveGame(params.get('id') ?? ''));
  const view = useObservable(live.view);
  const isCovered = useObservable(openDialogs) > 0;
  const [dialog, setDialog] = useState<'options' | 'resign' | 'share' | null>(null);
  useLayoutEffect(() => live.open(), []);
  useLayoutEffect(() => live.setCovered(isCovered), [isCovered]);

  const { board, ply } = view;
  const { flipped } = live.saved;
  const close = (): void => setDialog(null);
  const flip = (): void => live.arrange({ flipped: !flipped });
  const hint = (): void => void live.hint();
  const offerDraw = (): void => live.request((it) => it.offerDraw());
  const game = (): GameSubject => ({ kind: 'game', pdn: live.toPdn() });
  const cannotEnd = view.isFinished || view.isLooking;

  useKeys({
    ...lookingKeys(ply, (it) => live.lookAt(it)),
    Escape: () => live.letGo(),
    u: () => live.undo(),
    r: () => live.redo(),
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
            arrows={live.remark?.arrows ?? []}
            onChoose={view.isPersonsTurn ? (square) => live.choose(square) : undefined}
            onStepBack={() => live.stepBack()}
            onCancel={() => live.letGo()}
          />
        }
      >
        <StatusCard live={live} />
        <div class="toolbar">
          <Tool icon="undo" label={t.undo} disabled={!view.canUndo} onClick={() => live.undo()} />
          <Tool icon="redo" label={t.redo} disabled={!view.canRedo} onClick={() => live.redo()} />
          <Tool icon="hint" label={t.hint} disabled={!view.isPersonsTurn} onClick={hint} />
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
        <MoveList view={view} onGoTo={(it) => live.lookAt(it)} />
        <MoveInput onMove={(typed) => live.type(typed)} />
      </BoardLayout>
      {dialog === 'options' && <OptionsDialog live={live} onClose={close} />}
      {dialog === 'resign' && (
        <ResignDialog
          sides={
            view.lonePerson ? [view.lonePerson] : [board.sideToMove, opposite(board.sideToMove)]
          }
          onResign={(side) => live.request((it) => it.resign(side))}
          onClose={close}
        />
      )}
      {dialog === 'share' && (
        <ShareDialog position={positionOf(board)} game={game()} onClose={close} />
      )}
    </>
  );
}
