import type { JSX } from 'preact';

import { hrefOf } from '../shell/router';
import { Button } from './Button';
import { messageOf } from './Notices';
import { text } from './messages';

/** Stands in for a screen that cannot be shown. */
export function Problem({ error }: { error: unknown }): JSX.Element {
  const t = text();
  return (
    <div class="page narrow">
      <div class="card stack problem">
        <h1>{t.cannotOpen}</h1>
        <p role="alert">{messageOf(error)}</p>
        <p class="muted">{t.nothingLost}</p>
        <Button kind="primary" href={hrefOf('')}>
          {t.goHome}
        </Button>
      </div>
    </div>
  );
}
