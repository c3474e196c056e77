import { useLayoutEffect } from 'preact/hooks';

/** Shortcuts for a screen, with letters in lower case. */
export function useKeys(actions: Partial<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest(KEEP_THEIR_KEYS)) return;
      const action = actions[nameOf(event)];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}

/** A letter counts in either case, and by its key's place under the Russian layout. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (/^\p{Script=Cyrillic}$/u.test(key)) return code.replace('Key', '').toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

const KEEP_THEIR_KEYS = 'input, textarea, select, dialog';
