import type { JSX } from 'preact';

import { Button, Copyable, Dialog, download } from '../ui';
import { type Subject, linkTo } from './links';
import { text } from './messages';
import { absolute } from './router';

interface Props {
  position: Subject;
  game?: Subject | undefined;
  onClose: () => void;
}

export function ShareDialog({ position, game, onClose }: Props): JSX.Element {
  const t = text();
  const address = (subject: Subject): string => absolute(linkTo('analysis', subject));
  const send = (): void => {
    // Closing the system's sheet rejects, and is no failure.
    navigator.share({ title: t.appName, url: address(game ?? position) }).catch(() => undefined);
  };
  const name = position.kind === 'position' ? position.game : 'game';
  return (
    <Dialog title={t.share} onClose={onClose}>
      {game && <Copyable label={t.gameLink} value={address(game)} />}
      <Copyable label={t.positionLink} value={address(position)} />
      {position.kind === 'position' && <Copyable label={t.fen} value={position.fen} />}
      <div class="row">
        {'share' in navigator && (
          <Button kind="primary" icon="share" onClick={send}>
            {t.send}
          </Button>
        )}
        {game?.kind === 'game' && (
          <Button icon="download" onClick={() => download(`${name}.pdn`, game.pdn)}>
            {t.savePdn}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
