// Positions and games as addresses. People keep links, so this format is only ever added to.

import type { BoardView, GameKind } from '../engine';
import { text } from './messages';
import { sizedHrefOf } from './router';

export interface PositionSubject {
  kind: 'position';
  game: GameKind;
  fen: string;
  rules: string;
}

export interface GameSubject {
  kind: 'game';
  pdn: string;
  ply?: number;
  review?: boolean;
}

export type Subject = PositionSubject | GameSubject;

export const GAMES: readonly GameKind[] = ['checkers', 'ugolki'];

export class BadLink extends Error {
  override name = 'BadLink';
}

export function positionOf({ game, fen, rules }: BoardView): PositionSubject {
  return { kind: 'position', game, fen, rules };
}

export function linkTo(path: 'analysis' | 'editor' | 'new', subject: Subject): string {
  if (subject.kind === 'position') {
    const { game, rules, fen } = subject;
    return sizedHrefOf(path, { game, ...(rules !== '' && { rules }), fen });
  }
  const bytes = new TextEncoder().encode(subject.pdn);
  return sizedHrefOf(path, {
    ...(subject.ply !== undefined && { ply: String(subject.ply) }),
    ...(subject.review === true && { review: '1' }),
    size: String(bytes.length),
    pdn: toBase64Url(bytes),
  });
}

/** What an address holds, if anything. Whether that is legal is for the rules to say. */
export function readSubject(params: URLSearchParams): Subject | null {
  if (['ply', 'review', 'size', 'pdn'].some((it) => params.has(it))) return readGameSubject(params);
  const fen = params.get('fen');
  if (fen === null && params.has('rules')) throw new BadLink(text().linkDamaged);
  if (fen === null) return null;
  const game = readGameKind(params) ?? 'checkers';
  return { kind: 'position', game, fen, rules: params.get('rules') ?? '' };
}

export function readGameKind(params: URLSearchParams): GameKind | null {
  const name = params.get('game');
  if (name === null) return null;
  const game = GAMES.find((it) => it === name);
  if (game === undefined) throw new BadLink(text().linkUnknownGame(name));
  return game;
}

function readGameSubject(params: URLSearchParams): GameSubject {
  const bytes = fromBase64Url(params.get('pdn') ?? '');
  const ply = params.get('ply');
  if (
    bytes === null ||
    String(bytes.length) !== params.get('size') ||
    !/^\d{1,6}$/.test(ply ?? '0')
  ) {
    throw new BadLink(text().linkDamaged);
  }
  return {
    kind: 'game',
    pdn: new TextDecoder().decode(bytes),
    ...(ply !== null && { ply: Number(ply) }),
    review: params.has('review'),
  };
}

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(encoded: string): Uint8Array | null {
  try {
    const binary = atob(encoded.replaceAll('-', '+').replaceAll('_', '/'));
    return Uint8Array.from(binary, (char) => char.charCodeAt(0));
  } catch {
    return null;
  }
}
