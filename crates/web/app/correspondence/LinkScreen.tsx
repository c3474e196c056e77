import '../play/play.css';

import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

import { Board, BoardLayout, MoveInput, prefersStillness } from '../board';
import { type BoardView, type Side, say } from '../engine';
import { useObservable } from '../observable';
import { ChangedRules, HowToPlay } from '../play/GameRules';
import { MoveList, lookingKeys } from '../play/MoveList';
import { PlayerBar } from '../play/PlayerBar';
import { ResignDialog } from '../play/dialogs';
import { opposite } from '../play/live-game';
import { text as playText } from '../play/messages';
import type { ScreenProps } from '../shell/router';
import { Copyable, Dialog, Tool, useKeys } from '../ui';
import { LinkStatus } from './LinkStatus';
import { LinkedGame } from './linked-game';
import { text } from './messages';
import { addressOf, sendLink } from './send';

/** Time to find the board, before the opponent's move is played on it. */
const ARRIVAL_MS = 600;

export function LinkScreen({ params }: ScreenProps): JSX.Element {
  const t = playText();
  const [linked] = useState(() => new LinkedGame(params));
  const { shown, own } = useObservable(linked.view);
  const before = useBoardBeforeNews(linked);
  const [isTurned, setTurned] = useState(false);
  const [dialog, setDialog] = useState<'link' | 'resign' | null>(null);
  useLayoutEffect(() => linked.open(), []);

  const near = isTurned ? opposite(own.side) : own.side;
  const close = (): void => setDialog(null);
  const flip = (): void => setTurned(!isTurned);
  const undo = (): void => linked.request('undo');
  const showLink = (): void => setDialog('link');
  const send = (): void => void sendLink(linked).then((isDone) => isDone || showLink());
  const player = (side: Side): JSX.Element => {
    const name = own.names[side] || (side === own.side ? t.you : t.opponent);
    return <PlayerBar view={shown} side={side} name={name} />;
  };
  useKeys({
    ...lookingKeys(shown.ply, (ply) => linked.lookAt(ply)),
    Escape: () => linked.enter('clearEntry'),
    u: undo,
    f: flip,
  });

  return (
    <>
      <h1 class="visually-hidden">{say(`title-${shown.board.game}`)}</h1>
      <BoardLayout
        above={player(opposite(near))}
        below={player(near)}
        board={
          <Board
            view={before ?? shown.board}
            flipped={near === 'black'}
            onChoose={linked.mayMove && !before ? (square) => linked.choose(square) : undefined}
            onStepBack={() => linked.enter('stepBack')}
            onCancel={() => linked.enter('clearEntry')}
          />
        }
      >
        <LinkStatus linked={linked} onSend={send} />
        <div class="toolbar">
          <Tool icon="undo" label={t.undo} disabled={!own.canUndo} onClick={undo} />
          <Tool
            icon="draw"
            label={t.draw}
            disabled={shown.isFinished || !!shown.drawOffer}
            onClick={() => linked.request('offerDraw')}
          />
          <Tool
            icon="flag"
            label={t.resign}
            disabled={shown.isFinished}
            onClick={() => setDialog('resign')}
          />
          <Tool icon="flip" label={t.flip} onClick={flip} />
          <Tool icon="share" label={text().link} onClick={showLink} />
        </div>
        <MoveList view={shown} onGoTo={(ply) => linked.lookAt(ply)} />
        <MoveInput onMove={(typed) => linked.play(typed)} />
        <ChangedRules board={shown.board} />
        <HowToPlay board={shown.board} />
      </BoardLayout>
      {dialog === 'resign' && (
        <ResignDialog
          sides={[own.side]}
          onResign={() => linked.request('resign')}
          onClose={close}
        />
      )}
      {dialog === 'link' && (
        <Dialog title={text().link} onClose={close}>
          <p>{text().aboutLink}</p>
          <Copyable
            label={text().linkForOpponent}
            value={addressOf(own.link)}
            onCopied={() => linked.markSent(own.link)}
          />
        </Dialog>
      )}
    </>
  );
}

function useBoardBeforeNews(linked: LinkedGame): BoardView | null {
  const [board, setBoard] = useState(() => (prefersStillness() ? null : linked.boardBeforeNews()));
  useEffect(() => {
    const timer = setTimeout(() => setBoard(null), ARRIVAL_MS);
    return () => clearTimeout(timer);
  }, []);
  return board;
}
