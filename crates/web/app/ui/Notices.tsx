// Passing messages: notices for everyone, and announcements for screen readers.

import type { JSX } from 'preact';

import { Observable, useObservable } from '../observable';
import { Button, IconButton } from './Button';
import { text } from './messages';

const NOTICE_MS = 4000;
const ERROR_MS = 10_000;
/** Enough for a screen reader to finish one while the next ones arrive. */
const ANNOUNCEMENTS_KEPT = 4;

/** Something that a notice offers, such as undoing what it tells of. */
interface Offer {
  label: string;
  run: () => void;
}

const notice = new Observable<{
  words: string;
  isError: boolean;
  offer?: Offer | undefined;
} | null>(null);
const announcements = new Observable<{ id: number; words: string }[]>([]);
let timer: number | undefined;

export function notify(words: string, offer?: Offer): void {
  show(words, false, offer);
}

export function notifyError(error: unknown): void {
  show(messageOf(error), true);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Has a screen reader say something that others can see. */
export function announce(words: string): void {
  const earlier = announcements.value;
  const id = (earlier.at(-1)?.id ?? 0) + 1;
  announcements.set([...earlier, { id, words }].slice(-ANNOUNCEMENTS_KEPT));
}

function show(words: string, isError: boolean, offer?: Offer): void {
  notice.set({ words, isError, offer });
  clearTimeout(timer);
  if (!offer) timer = window.setTimeout(() => notice.set(null), isError ? ERROR_MS : NOTICE_MS);
}

// What a notice offers belongs to the screen that it was shown on.
addEventListener('hashchange', () => notice.value?.offer && notice.set(null));

export function Notices(): JSX.Element {
  const shown = useObservable(notice);
  return (
    <>
      <div class="notices" aria-live="polite">
        {shown && (
          <div class={shown.isError ? 'notice error' : 'notice'}>
            <p>{shown.words}</p>
            {shown.offer && (
              <Button
                onClick={() => {
                  notice.set(null);
                  shown.offer?.run();
                }}
              >
                {shown.offer.label}
              </Button>
            )}
            <IconButton icon="close" label={text().close} onClick={() => notice.set(null)} />
          </div>
        )}
      </div>
      <div class="visually-hidden" role="log">
        {useObservable(announcements).map(({ id, words }) => (
          <p key={id}>{words}</p>
        ))}
      </div>
    </>
  );
}
