// Screens live in the address's hash, which needs nothing of the host and is never sent to it.

import { Observable } from '../observable';

export interface ScreenProps {
  params: URLSearchParams;
}

export interface Route extends ScreenProps {
  path: string;
  /** Counts the visits, so that each gets a fresh screen. */
  visit: number;
}

function read(visit: number): Route {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { path, params: new URLSearchParams(query), visit };
}

export const route = new Observable(read(0));

addEventListener('hashchange', () => route.set(read(route.value.visit + 1)));

export function hrefOf(path: string, params: Record<string, string> = {}): string {
  // A FEN is easier to read with its own punctuation.
  const query = new URLSearchParams(params).toString().replace(/%3A|%2C/g, decodeURIComponent);
  return query === '' ? `#/${path}` : `#/${path}?${query}`;
}

export function navigate(href: string): void {
  location.hash = href;
}

/** Rewrites the address, and leaves the screen as it is. */
export function replaceHash(href: string): void {
  history.replaceState(null, '', href);
}
