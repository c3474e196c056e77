import { useLayoutEffect } from 'preact/hooks';

/** Shortcuts for a screen. A letter is known by its key's place too, for the Russian layout. */
export function useKeys(actions: Partial<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest(KEEP_THEIR_KEYS)) return;
      const isCyrillic = /^\p{Script=Cyrillic}$/u.test(event.key);
      const action = actions[isCyrillic ? event.code.replace('Key', '').toLowerCase() : event.key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}

const KEEP_THEIR_KEYS = 'input, textarea, select, dialog';
