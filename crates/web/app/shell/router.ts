// Screens live in the address's hash, which needs nothing of the host and is never sent to it.

import { Observable } from '../observable';
import { isRecord } from '../storage';

export interface ScreenProps {
  params: URLSearchParams;
}

export interface Route extends ScreenProps {
  path: string;
  /** Whether the address shows that its end is missing. */
  isCut: boolean;
  /** Counts the visits, so that each gets a fresh screen. */
  visit: number;
  /** Names the entry of the tab's history, to which Back and a reload return. */
  entry: string;
}

/** What a messenger may take for the end of a link. */
const PUNCTUATION = /[.,;!)]+$/;

function read(visit: number): Route {
  const [, stated, path = '', query = ''] =
    /^#?\/?(?:(\d+)\/?)?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const params = new URLSearchParams(query.replace(PUNCTUATION, ''));
  const isCut =
    stated === undefined ? endsInMidField(params) : sizeOf(path, params) < Number(stated);
  return { path, params, isCut, visit, entry: entryOf(visit) };
}

/** The same however a messenger escapes the address. */
function sizeOf(path: string, params: URLSearchParams): number {
  return path.length + [...params].flat().join('').length;
}

/** All that can be told of an address that does not state its size. */
function endsInMidField(params: URLSearchParams): boolean {
  const hasSubject = Boolean(params.get('fen') ?? params.get('pdn'));
  return !hasSubject && /[?&][^=&]*=?$/.test(location.hash);
}

function entryOf(visit: number): string {
  const state: unknown = history.state;
  if (isRecord(state) && typeof state.entry === 'string') return state.entry;
  const entry = `${performance.timeOrigin}-${visit}`;
  history.replaceState({ entry }, '');
  return entry;
}

export const route = new Observable(read(0));

addEventListener('hashchange', () => route.set(read(route.value.visit + 1)));

export function hrefOf(path: string, params: Record<string, string> = {}): string {
  // A FEN is easier to read with its own punctuation.
  const query = new URLSearchParams(params).toString().replace(/%3A|%2C/g, decodeURIComponent);
  return query === '' ? `#/${path}` : `#/${path}?${query}`;
}

/** An address for others to open. It begins with its own size, so a cut shows wherever it is. */
export function sizedHrefOf(path: string, params: Record<string, string>): string {
  return hrefOf(`${sizeOf(path, new URLSearchParams(params))}/${path}`, params);
}

export function absolute(href: string): string {
  return new URL(href, location.href).href;
}

export function navigate(href: string): void {
  location.hash = href;
}

/** Rewrites the address, and leaves the screen as it is. */
export function replaceHash(href: string): void {
  history.replaceState(history.state, '', href);
}
