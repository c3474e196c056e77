import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';

import { Button, Dialog, IconButton, download } from '../ui';
import { type Subject, linkTo } from './links';
import { text } from './messages';

interface Props {
  position: Subject;
  game?: Subject | undefined;
  onClose: () => void;
}

export function ShareDialog({ position, game, onClose }: Props): JSX.Element {
  const t = text();
  const address = (subject: Subject): string =>
    new URL(linkTo('analysis', subject), location.href).href;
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

function Copyable({ label, value }: { label: string; value: string }): JSX.Element {
  const t = text();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [result, setResult] = useState('');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      setResult(t.copied);
    } catch {
      input.current?.select();
      setResult(t.copyYourself);
    }
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="input-row">
        <input
          id={id}
          ref={input}
          readOnly
          value={value}
          onFocus={(it) => it.currentTarget.select()}
        />
        <IconButton icon="copy" label={t.copy(label)} onClick={() => void copy()} />
      </div>
      <small role="status">{result}</small>
    </div>
  );
}
