// The engine in pkg/ against the native command: the same searches must visit the same nodes and
// find the same line, and the module must reach 40% of the native speed.
// Usage: node scripts/benchmark.mjs BOARD [--signature]. That option leaves the speed out.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { URL } from 'node:url';

import { Computer, Session, initSync } from '../pkg/board.js';

const LEAST_SHARE = 0.4;
const ROUNDS = 3;

/**
 * @typedef {{ game: import('../pkg/board.js').GameKind, rules: string, moves: string, depth: number }} Search
 * @typedef {{ nodes: number, line: string[], milliseconds: number }} Found
 */

/** @type {Search[]} */
const SEARCHES = [
  { game: 'checkers', rules: '', moves: '', depth: 26 },
  { game: 'checkers', rules: '', moves: '11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20', depth: 29 },
  { game: 'checkers', rules: '', moves: '9-14 22-18 5-9 24-19 11-15 18x11 8x24 28x19', depth: 28 },
  { game: 'ugolki', rules: 'tournament', moves: '', depth: 21 },
  { game: 'ugolki', rules: 'tournament', moves: 'b3-d3 g6-e6 c2-c4 f7-f5 a2-c2 h7-f7', depth: 21 },
  { game: 'ugolki', rules: 'home=3x4,diagonal', moves: '', depth: 17 },
];

/**
 * @param {string} board
 * @param {Search} search
 * @returns {Found}
 */
function searchNatively(board, { game, rules, moves, depth }) {
  const options = { rules, moves, depth, hash: 16, endgames: 'none' };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  /** @type {unknown} */
  const json = JSON.parse(execFileSync(board, ['analyse', game, '--json', ...flags]).toString());
  const found = /** @type {{ nodes: number, seconds: number, lines: { moves: string[] }[] }} */ (
    json
  );
  return {
    nodes: found.nodes,
    line: found.lines[0]?.moves ?? [],
    milliseconds: found.seconds * 1000,
  };
}

/**
 * @param {Search} search
 * @returns {Found}
 */
function searchInModule({ game, rules, moves, depth }) {
  const session = new Session({ game, rules });
  for (const move of moves.split(' ').filter(Boolean)) session.play(move);
  const computer = new Computer();
  const started = performance.now();
  const { nodes, lines } = computer.search(session, { depth });
  const milliseconds = performance.now() - started;
  computer.free();
  return { nodes, line: lines[0]?.moves.map((move) => move.notation) ?? [], milliseconds };
}

/**
 * @param {string} line
 * @param {boolean} isGood
 */
function report(line, isGood) {
  process.stdout.write(`${line}${isGood ? '' : '  FAILED'}\n`);
  if (!isGood) process.exitCode = 1;
}

const [board, option] = process.argv.slice(2);
if (board === undefined || (option !== undefined && option !== '--signature')) {
  process.stderr.write('usage: node scripts/benchmark.mjs BOARD [--signature]\n');
  process.exit(2);
}
const isTimed = option === undefined;
initSync({ module: readFileSync(new URL('../pkg/board_bg.wasm', import.meta.url)) });

for (const search of SEARCHES) {
  const rounds = Array.from({ length: isTimed ? ROUNDS : 1 }, () => ({
    native: searchNatively(board, search),
    module: searchInModule(search),
  }));
  /** @param {'native' | 'module'} side */
  const fastest = (side) =>
    rounds.map((round) => round[side]).reduce((a, b) => (a.milliseconds <= b.milliseconds ? a : b));
  const native = fastest('native');
  const module = fastest('module');
  const isSame = native.nodes === module.nodes && native.line.join() === module.line.join();
  report(
    `${search.game}, depth ${search.depth}: ${module.nodes} nodes, natively ${native.nodes}`,
    isSame,
  );
  if (isTimed) {
    /** @param {Found} found */
    const speed = (found) => (found.nodes / found.milliseconds / 1000).toFixed(2);
    const share = native.milliseconds / module.milliseconds;
    const speeds = `${speed(module)} M nodes/s, natively ${speed(native)}`;
    report(`  ${speeds}: ${(100 * share).toFixed(0)}%`, share >= LEAST_SHARE);
  }
}
