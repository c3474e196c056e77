import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Analysis, Collection, Puzzle, Review, Session, puzzleList } from 'board-web';

const FILE = `
[Black "Ann"] [White "Bob"] [Result "1-0"] 1. 11-15 23-19 2. 8-11 22-17 1-0
[Black "Bob"] [White "Cy"] [Result "0-1"] 1. 11-15 11-16 0-1
[Black "Cy"] [White "Ann"] [Result "0-1"] 1. 11-15 22-17 2. 8-11 23-19 0-1
[Event "Corners"] [Variant "ugolki"] 1. b3-d3 g6-e6 *
`;

await test('an analysis keeps its main line until a variation is promoted', () => {
  const analysis = new Analysis(Session.fromPdn('1. 11-15 23-19 $7 {Old} *'));
  analysis.setComment('New {text}');
  analysis.goTo(analysis.view().parent ?? NaN);
  analysis.play('22-18');
  analysis.setMark('!?');
  assert.match(analysis.toPdn(), /23-19 \$7 \{New .*\} \(1\.\.\. 22-18!\?\)/);
  assert.equal(analysis.view().opening, 'Single Corner');

  analysis.promote();
  const [, second] = Analysis.restore(analysis.store()).notation().mainLine;
  assert.equal(second?.notation, '22-18');
  assert.equal(second.variations[0]?.[0]?.comment, 'New {text}');

  const { node } = analysis.view();
  analysis.delete();
  assert.throws(() => analysis.goTo(node), { code: 'no-such-move' });
  assert.equal(analysis.view().ply, 1);
});

await test('an analysis that an earlier release stored opens whole', () => {
  const stored = readFileSync(new URL('golden/analysis.txt', import.meta.url), 'utf8');
  const analysis = Analysis.restore(stored);
  assert.match(analysis.toPdn(), /1\. 11-15 \{Best\} 23-19 \(1\.\.\. 22-18!\? 2\. 15x22\) \*/);
  assert.equal(analysis.view().board.lastMove?.notation, '15x22');
});

await test('a review finds a gift, annotates it, and makes a puzzle of it', () => {
  const session = Session.fromPdn('[FEN "B:W23:B14"] 1. 14-18 23x14 *');
  const review = new Review(session);
  assert.throws(() => review.retry(0), { name: 'Refusal' });
  let view;
  while (!view) view = review.step();

  assert.deepEqual([view.turningPoint, view.moves[0]?.mark], [0, '??']);
  assert.match(review.annotate(session.toPdn()), /14-18\?\?\s\{A blunder[^}]*\}\s\(1\.+ 14-17/);
  const puzzle = Puzzle.fromPdn(review.retry(0));
  assert.equal(puzzle.attempt('14-18').correct, false);
  assert.equal(puzzle.attempt('14-17').solved, true);
  assert.throws(() => puzzle.attempt('23-18'), { code: 'puzzle-solved' });
});

await test('a file is listed, searched and explored, without its bad game', () => {
  const collection = Collection.read(Buffer.from(`\ufeff${FILE}`, 'utf16le'));
  const { games, faults, starts } = collection.view();
  assert.deepEqual([games, starts.map((it) => it.game)], [3, ['checkers', 'ugolki']]);
  assert.match(faults.join(), /^Game 2, line 3: 11-16 is refused/);

  const { game, fen, rules } = Session.fromPdn(collection.pdn(0)).view().board;
  const found = collection.list({ text: 'cy', reaching: { game, fen, rules } }, 0, 10);
  assert.deepEqual(
    found.games.map((it) => [it.number, it.ply]),
    [[3, 4]],
  );

  const [first] = collection.explore(starts[0] ?? assert.fail()).moves;
  assert.deepEqual(first?.results, { games: 2, wins: { white: 1, black: 1 }, draws: 0 });
  assert.equal(Collection.read(Buffer.from(collection.toPdn({ text: 'ann' }))).view().games, 2);
  assert.throws(() => Collection.read(new Uint8Array()), { code: 'no-game' });
  // @ts-expect-error: text in place of bytes.
  assert.throws(() => Collection.read(FILE), { code: 'bad-argument' });
});

await test('the hints solve the last puzzle of each game', () => {
  for (const game of /** @type {const} */ (['checkers', 'ugolki'])) {
    const { length } = puzzleList(game);
    const puzzle = new Puzzle(game, length - 1);
    for (let hint = puzzle.hint(); hint; hint = puzzle.hint()) {
      assert.ok(puzzle.attempt(hint.notation).correct);
    }
    assert.ok(puzzle.view().solved);
    assert.throws(() => new Puzzle(game, length), { code: 'no-such-puzzle' });
  }
});
