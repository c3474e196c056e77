import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  Computer,
  Correspondence,
  Session,
  ruleOptions,
  setWords,
  setupView,
  withRule,
} from 'board-web';

/** @type {import('board-web').SessionOptions[]} */
const GAMES = [{ game: 'checkers' }, { game: 'ugolki', rules: 'tournament' }];

for (const options of GAMES) {
  await test(`the stronger level wins a whole game of ${options.game}`, () => {
    const session = new Session({
      ...options,
      seats: { white: 'hard', black: 'beginner' },
      seed: 1,
    });
    const computer = new Computer();
    while (session.view().computerToMove) session.play(computer.reply(session).move ?? '');

    assert.equal(session.view().outcome?.winner, 'white');
    assert.deepEqual(session.legalMoves(), []);
    assert.deepEqual(Session.restore(session.store()).view(), session.view());
    assert.deepEqual(Session.fromPdn(session.toPdn()).view(), session.view());
  });
}

await test('a capture is entered hop by hop, and described', () => {
  const chain = new Session({ game: 'checkers', fen: 'W:W18:B15,7,1' });
  assert.deepEqual(chain.view().board.mustCapture, ['d4']);
  assert.equal(chain.choose('d4'), undefined);
  chain.choose('f6');
  assert.deepEqual(chain.view().board.entry.captured, ['e5']);
  const move = chain.choose('d8');
  assert.deepEqual(
    move?.captured.map((piece) => piece.square),
    ['e5', 'e7'],
  );
  assert.deepEqual([move.notation, move.crowns, chain.view().ply], ['18x11x2', true, 0]);
});

await test('a refusal has a code, is in the chosen words, and changes nothing', (context) => {
  const session = new Session({ game: 'checkers', fen: 'B:W18:B11,14' });
  const before = session.store();
  context.after(() => setWords('en', 'numbers'));
  setWords('ru', 'algebraic');

  const refusal = { name: 'Refusal', code: 'must-capture', message: 'Взятие обязательно: c5xe3.' };
  assert.throws(() => session.play('11-15'), refusal);
  assert.throws(() => Session.fromPdn(' '), { code: 'no-game', message: /нет ни одной/ });
  assert.equal(session.store(), before);
});

await test('bad arguments are refused, and the objects stay usable', () => {
  const session = new Session({ game: 'ugolki' });
  const computer = new Computer();
  /** @type {(() => unknown)[]} */
  const calls = [
    // @ts-expect-error: no such game.
    () => new Session({ game: 'chess' }),
    // @ts-expect-error: a misspelt option.
    () => new Session({ game: 'ugolki', rule: 'diagonal' }),
    // @ts-expect-error: no such square.
    () => session.choose('z9'),
    // @ts-expect-error: no such level.
    () => session.setSeats({ white: 'person', black: 'genius' }),
    () => computer.search(session, { depth: 0 }),
    () => computer.search(session, { lines: 0 }),
  ];
  for (const call of calls) assert.throws(call, { code: 'bad-argument' });
  assert.throws(() => Session.restore(session.store().slice(0, -9)), { code: 'bad-store' });
  assert.throws(() => computer.search(session, {}, () => assert.fail('mine')), /mine/);
  assert.equal(computer.search(session, { depth: 2, lines: 3 }).lines.length, 3);
});

await test('scores are those of the side that opens the game', () => {
  const whiteWins = new Session({ game: 'checkers', fen: 'W:W18:B15' });
  const { score } = new Computer().search(whiteWins, { depth: 3 });
  assert.deepEqual([score.proven, score.standing, score.text], ['loss', -1, 'loss in 1 ply']);
});

await test('the computer answers a draw offer on either turn', () => {
  /** @param {string} fen */
  const answer = (fen) => {
    const session = new Session({
      game: 'checkers',
      fen,
      seats: { black: 'person', white: 'easy' },
    });
    session.offerDraw('black');
    assert.ok(session.view().computerToMove);
    return new Computer().reply(session);
  };
  assert.deepEqual(answer('B:W29:B1-8'), { draw: 'accept', move: null });
  assert.deepEqual(answer('B:W25-32:B4'), { draw: 'decline', move: null });
});

await test('a clock runs on the time that it is told', () => {
  const session = new Session({ game: 'ugolki', clock: '1+2' });
  session.tick(1000);
  session.tick(11_000);
  session.play('b3-d3');
  const clocks = {
    control: '1+2',
    white: 52_000,
    black: 60_000,
    running: 'black',
    flagFall: 71_000,
  };
  assert.deepEqual(session.view().clocks, clocks);
  assert.ok(session.tick(71_000));
  assert.equal(session.view().outcome?.reason, 'timeout');
});

await test('every rule option takes each of its values, and its default is the real one', () => {
  for (const { game } of GAMES) {
    for (const { name, values, help } of ruleOptions(game, '')) {
      assert.doesNotMatch(help, /^rule-/);
      for (const value of values) {
        const rules = withRule(game, '', name, value);
        assert.equal(ruleOptions(game, rules).find((it) => it.name === name)?.value, value);
        assert.equal(rules === '', value === values[0]);
      }
    }
  }
  assert.equal(
    new Session({ game: 'checkers', rules: 'repetitions=3,quiet-plies=80' }).view().board.rules,
    '',
  );
  assert.equal(
    withRule('ugolki', 'tournament', 'limit', 'off'),
    'equalize,leave-by=40,no-copying=10',
  );
});

await test('a won race has a margin', () => {
  const fen = 'W:Wg6,h7,g8,h8:Ba1,b1,a2,b5';
  const session = new Session({ game: 'ugolki', fen, rules: 'home=2x2' });
  assert.equal(session.margin(), undefined);
  session.play('g6-g7');
  assert.deepEqual(session.margin(), { least: 3, most: 3, text: 'White wins, by 3 moves.' });
});

await test('a set-up is a FEN, or says why not', () => {
  const { board } = new Session({ game: 'ugolki' }).view();
  const { game, rules, pieces, sideToMove } = board;
  assert.equal(setupView({ game, rules, pieces, sideToMove }).fen, board.fen);
  const { fen, problem } = setupView({ game, rules, pieces: pieces.slice(1), sideToMove });
  assert.equal(fen, null);
  assert.match(problem ?? '', /White has 8 men, and needs 9/);
});

await test('two players exchange links, and a cut one is refused', () => {
  const invitation = { id: 7, ownName: 'Ann', opponentName: '' };
  const black = new Correspondence(new Session({ game: 'checkers' }), {
    ...invitation,
    side: 'black',
  });
  black.play('11-15');
  const white = Correspondence.join(black.view().link);
  white.play('23-19');
  const { link, names } = Correspondence.restore(white.store()).view();
  assert.deepEqual(names, { white: '', black: 'Ann' });
  assert.throws(() => black.receive(link.slice(0, -2)), { name: 'Refusal', code: 'link-damaged' });
  assert.deepEqual([black.receive(link), black.receive(link)], ['ahead', 'same']);
  assert.equal(black.session().view().ply, 2);
});
