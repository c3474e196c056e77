// Where the user was on a screen. Back, Forward and a reload return there; a new visit does not.

import { useState } from 'preact/hooks';

import { type Place, placeInTab } from '../storage';
import { route } from './router';

history.scrollRestoration = 'manual';

export function placeInVisit<T>(name: string): Place<T> {
  return placeInTab(`visits/${route.value.entry}/${name}`);
}

/** As `useState`, for a value that is part of the place. */
export function usePlace<T>(name: string, first: () => T): [T, (value: T) => void] {
  const [place] = useState(() => placeInVisit<T>(name));
  const [value, setValue] = useState(() => place.read() ?? first());
  const change = (next: T): void => {
    place.write(next);
    setValue(next);
  };
  return [value, change];
}

/** Scrolls to where this visit was, and follows it. Returns the function that ends that. */
export function keepScroll(): () => void {
  const place = placeInVisit<number>('scroll');
  const top = place.read() ?? 0;
  const listening = new AbortController();
  const { signal } = listening;
  let isRestoring = true;

  // A screen that waits for a worker is too short at first.
  const restore = (): void => {
    if (!isRestoring) return;
    scrollTo(0, top);
    isRestoring = Math.abs(scrollY - top) >= 1;
  };
  const growth = new ResizeObserver(restore);
  growth.observe(document.body);
  restore();
  for (const type of ['wheel', 'pointerdown', 'keydown']) {
    addEventListener(type, () => (isRestoring = false), { signal, passive: true });
  }
  addEventListener('scroll', () => isRestoring || place.write(scrollY), { signal });
  return () => {
    growth.disconnect();
    listening.abort();
  };
}
