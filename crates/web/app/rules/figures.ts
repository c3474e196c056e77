// The pictures of the rules. Their arrows come from the library, so a wrong one cannot be drawn.

import { type GameKind, ruleOptions } from '../engine';
import type { text } from './messages';

export interface Figure {
  topic: keyof ReturnType<typeof text>['topics'];
  fen?: string;
  rules?: string;
  moves?: string[];
  /** Shows only the corner of the board at a1. */
  isCloseUp?: boolean;
}

/** Four men a side leave the corner empty enough to show one thing. */
const ugolkiCloseUp = { rules: 'home=2x2', isCloseUp: true };

const FIGURES: Record<GameKind, Figure[]> = {
  checkers: [
    { topic: 'checkersAim' },
    { topic: 'checkersStep', fen: 'W:W22:B4', moves: ['22-17', '22-18'], isCloseUp: true },
    { topic: 'checkersCapture', fen: 'W:W22,29:B18', moves: ['22x15'], isCloseUp: true },
    { topic: 'checkersChain', fen: 'W:W29:B17,25', moves: ['29x22x13'], isCloseUp: true },
    {
      topic: 'checkersKing',
      fen: 'W:WK22:B4',
      moves: ['22-17', '22-18', '22-25', '22-26'],
      isCloseUp: true,
    },
    { topic: 'checkersEnd', fen: 'B:W25,30:B21', isCloseUp: true },
  ],
  ugolki: [
    { topic: 'ugolkiAim' },
    {
      topic: 'ugolkiStep',
      fen: 'W:Wc3,h1,h2,h3:Bg7,h7,g8,h8',
      moves: ['c3-c4', 'c3-d3', 'c3-c2', 'c3-b3'],
      ...ugolkiCloseUp,
    },
    {
      topic: 'ugolkiJump',
      fen: 'W:Wb2,b3,h1,h2:Bc2,h7,g8,h8',
      moves: ['b2-b4', 'b2-d2'],
      ...ugolkiCloseUp,
    },
    {
      topic: 'ugolkiChain',
      fen: 'W:Wa1,a2,c4,h1:Bb3,d5,g8,h8',
      moves: ['a1-e5'],
      ...ugolkiCloseUp,
    },
    {
      topic: 'ugolkiEnd',
      fen: 'W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,d3,c5',
      moves: ['e6-f6'],
    },
  ],
};

const DIAGONAL_STEP: Figure = {
  topic: 'ugolkiDiagonalStep',
  fen: 'W:Wc3,h1,h2,h3:Bg7,h7,g8,h8',
  moves: ['b2', 'c2', 'd2', 'b3', 'd3', 'b4', 'c4', 'd4'].map((to) => `c3-${to}`),
  rules: 'home=2x2,diagonal',
  isCloseUp: true,
};

const ENDING_RULES = ['equalize', 'leave-by', 'limit', 'no-copying', 'blockade'];

/** The pictures, as the list `rules` changes them. */
export function figuresOf(game: GameKind, rules: string): Figure[] {
  const isOn = (name: string): boolean =>
    ruleOptions(game, rules).some((it) => it.name === name && it.isInForce);
  return FIGURES[game].map((figure) => {
    if (figure.topic === 'ugolkiAim') return { ...figure, rules };
    if (figure.topic === 'ugolkiStep' && isOn('diagonal')) return DIAGONAL_STEP;
    if (figure.topic === 'ugolkiEnd' && ENDING_RULES.some(isOn)) {
      return { ...figure, topic: 'ugolkiAgreedEnd' };
    }
    return figure;
  });
}
