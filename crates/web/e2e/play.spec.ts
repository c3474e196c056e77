import {
  PHONE,
  button,
  expect,
  expectFocusKept,
  expectOn,
  moves,
  pick,
  square,
  startGame,
  status,
  tap,
  test,
} from './fixtures';

test.describe('on a phone', () => {
  test.use(PHONE);

  test('two taps start a game of checkers, which is played to its end', async ({ page }) => {
    await page.goto('');
    await page.getByRole('link', { name: /^Checkers American/ }).tap();
    await expect(button(page, 'Play')).toBeInViewport();
    await button(page, 'Play').tap();
    await expect(page.getByRole('grid')).toBeInViewport({ ratio: 1 });

    // The first choice each time, and so a loss. Teaching lets a gift through at the second try.
    const choice = page
      .getByRole('gridcell', { name: /can move|must capture|possible move/ })
      .first();
    const again = button(page, 'Play again');
    for (;;) {
      await choice.or(again).waitFor();
      if (await again.isVisible()) break;
      await choice.tap();
    }
    await expect(status(page)).toContainText('White wins');
    expect(await moves(page).count()).toBeGreaterThan(20);

    await again.tap();
    await expect(moves(page)).toHaveCount(0);
  });
});

test('the hints win a game of Ugolki against the beginner', async ({ page }) => {
  await page.goto('#/new?game=ugolki');
  await page.getByText('Rule options').click();
  await pick(page, 'Beginner', '2×2');
  await button(page, 'Play').click();
  await expect(status(page)).toContainText('Goal: bring one man out.');

  const field = page.getByRole('textbox', { name: 'Type a move' });
  for (;;) {
    await page.getByText('Your move').or(button(page, 'Play again')).waitFor();
    if (await button(page, 'Play again').isVisible()) break;
    await button(page, 'Hint').click();
    const hint = await page.getByText(/^Try /).innerText();
    await field.fill(hint.slice('Try '.length, -1));
    await field.press('Enter');
  }
  await expect(status(page)).toContainText(/White wins, by \d+ moves?\./);
  await expect(status(page)).toContainText('You won.');
  await expect(status(page)).toContainText('Last to arrive');
});

test('undo, redo, looking back and changing sides', async ({ page }) => {
  await startGame(page, 'game=checkers', 'Normal');
  await tap(page, 'f6', 'e5');
  await expect(moves(page)).toHaveCount(2);
  await button(page, 'Undo').click();
  await expectOn(page, 'f6', 'black man');
  await button(page, 'Redo').click();
  await expectOn(page, 'f6', 'empty');

  await moves(page).first().click();
  await expect(status(page)).toContainText('White to move.This is an earlier position.');
  await button(page, 'To the last move').click();

  const corner = page.getByRole('gridcell').first();
  await expect(corner).toHaveAttribute('data-square', 'h1');
  await button(page, 'Options').click();
  await pick(page, 'Hard');
  await button(page, 'Change sides with the computer').click();
  await expect(moves(page)).toHaveCount(3);
  await expect(page.locator('[data-side=black]')).toContainText('Computer · hard');
  await expect(corner).toHaveAttribute('data-square', 'a8');
  await button(page, 'Flip').click();
  await expect(corner).toHaveAttribute('data-square', 'h1');
});

test('an undo stops the computer, whose move then never arrives', async ({ page }) => {
  await startGame(page, 'game=ugolki', 'Max');
  await square(page, 'c3').click();
  // In one task, so that no machine is fast enough to answer in between.
  await square(page, 'd3').evaluate((cell: HTMLElement) => {
    cell.click();
    dispatchEvent(new KeyboardEvent('keydown', { key: 'u' }));
  });
  await button(page, 'Hint').click();
  await expect(status(page)).toContainText('Try ');
  await expect(moves(page)).toHaveText(['c3-d3']);
  await expectOn(page, 'c3', 'white man');
});

test('two players offer draws and resign', async ({ page }) => {
  await startGame(page, 'game=checkers', 'A friend');
  await button(page, 'Draw').click();
  await button(page, 'Decline').click();
  await button(page, 'Draw').click();
  await expect(status(page)).toContainText('A draw has been offered already');
  await tap(page, 'f6', 'e5');
  await button(page, 'Draw').click();
  await expect(status(page)).toContainText('Black offers a draw.');
  await button(page, 'Accept the draw').click();
  await expect(status(page)).toContainText('Draw by agreement.');
  await expectFocusKept(page);

  await button(page, 'Undo').click();
  await button(page, 'Resign').click();
  await button(page, 'Black resigns').click();
  await expect(status(page)).toContainText('White wins: Black resigned.');
  await moves(page).first().click();
  await page.keyboard.press('Home');
  await page.keyboard.press('End');
  await expect(status(page)).toContainText('White wins: Black resigned.');
});

test('the computer takes a draw only when it is behind', async ({ page }) => {
  await startGame(page, 'game=checkers');
  await button(page, 'Draw').click();
  await expect(status(page)).toContainText('White declines the draw.');
  await startGame(page, 'game=checkers&fen=B:W29,30:B1-8');
  await button(page, 'Draw').click();
  await expect(status(page)).toContainText('Draw by agreement.');
});

test('clocks start with a move, wait behind a dialog, and end the game', async ({ page }) => {
  await page.clock.setFixedTime(0);
  await startGame(page, 'game=checkers', 'A friend', '3+2');
  const clock = page.getByRole('timer', { name: 'White: time left' });
  await page.clock.setFixedTime(500_000);
  await tap(page, 'f6', 'e5');
  await page.clock.setFixedTime(560_000);
  await expect(clock).toHaveText('2:00');

  await button(page, 'Options').click();
  await page.clock.setFixedTime(900_000);
  await button(page, 'Done').click();
  await page.clock.setFixedTime(910_000);
  await expect(clock).toHaveText('1:50');

  await page.reload();
  await expect(clock).toHaveText('1:50');
  await page.clock.setSystemTime(2_000_000);
  await tap(page, 'c3', 'b4');
  await page.clock.fastForward('03:05');
  await expect(status(page)).toContainText('White wins: Black ran out of time.');
});

test('teaching holds back a gift until it is confirmed', async ({ page }) => {
  await startGame(page, 'game=checkers&fen=B:W23,32:B1,14');
  await tap(page, 'c5', 'd4');
  await expect(status(page)).toContainText('after this move comes 23x14, and you lose a piece');
  await expect(moves(page)).toHaveCount(0);
  await button(page, 'Play it anyway').click();
  await expect(moves(page).first()).toHaveText('14-18');
  await expectFocusKept(page);
});

test('a side that stalls at home is offered a rule', async ({ page }) => {
  await startGame(
    page,
    'game=ugolki&rules=home=2x2&fen=W:Wa2,b2,b1,d4:Bh8,e5,e7,c7:F30',
    'A friend',
  );
  for (const route of ['d4 d3 e5 e4', 'd3 d2 e4 e3', 'd2 d1 e3 e2', 'd1 e1 e2 f2']) {
    await tap(page, ...route.split(' '));
  }
  await expect(status(page)).toContainText('is stalling at home');
  await button(page, 'Play by this rule').click();
  await button(page, 'Options').click();
  await expect(page.getByRole('dialog')).toContainText('Leave home by');

  await button(page, 'Done').click();
  await button(page, 'Resign').click();
  await button(page, 'White resigns').click();
  await button(page, 'Play again').click();
  await expect(moves(page)).toHaveCount(0);
  await button(page, 'Options').click();
  await expect(page.getByRole('dialog')).toContainText('Home: 2×2');
  await expect(page.getByRole('dialog')).not.toContainText('Leave home by');
});

test('the form refuses a bad clock or number, draws lots, and is remembered', async ({ page }) => {
  await page.goto('#/new?game=ugolki');
  await pick(page, 'Other', 'By lot');
  await page.getByLabel('Minutes + seconds').fill('soon');
  await expect(page.getByText('"soon" is not a clock')).toBeVisible();
  await button(page, 'Play').click();
  await page.getByLabel('Minutes + seconds').fill('7+1');

  await page.getByText('Rule options').click();
  await button(page, 'Tournament rules').click();
  const limit = page.getByLabel('Move number').nth(1);
  await limit.fill('0');
  await expect(page.getByText('takes a move number from 1 to 10000')).toBeVisible();
  await limit.fill('60');
  await button(page, 'Play').click();
  await expect(status(page)).toContainText('The lots give you');
  await expect(page.getByRole('timer').last()).toHaveText(/^(7:0|6:)/);

  await page.goto('#/new?game=ugolki');
  await expect(limit).toHaveValue('60');
});

test('an engine that fails to start is reported, and can be tried again', async ({ page }) => {
  await page.route('**/worker-*.js', (route) => route.abort(), { times: 1 });
  await startGame(page, 'game=checkers', 'White');
  await expect(status(page)).toContainText('The engine has stopped, and the game is safe.');
  await button(page, 'Try again').click();
  await expect(moves(page)).toHaveCount(1);
});
