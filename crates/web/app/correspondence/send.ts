import { isAbort } from '../engine';
import { text as shellText } from '../shell/messages';
import { absolute, sizedHrefOf } from '../shell/router';
import { notify } from '../ui';
import type { LinkedGame } from './linked-game';
import { text } from './messages';

export function addressOf(link: string): string {
  return absolute(sizedHrefOf('link', { moves: link }));
}

/** Hands the link to the share sheet, or else to the clipboard. Returns whether either worked. */
export async function sendLink(linked: LinkedGame): Promise<boolean> {
  const { link } = linked.view.value.own;
  const url = addressOf(link);
  try {
    if (typeof navigator.share === 'function') {
      await navigator.share({ title: shellText().appName, url });
    } else {
      await navigator.clipboard.writeText(url);
      notify(text().copied);
    }
  } catch (error) {
    // Closing the sheet sends nothing, and is no failure.
    return isAbort(error);
  }
  linked.markSent(link);
  return true;
}
