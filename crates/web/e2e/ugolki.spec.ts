import { button, expect, startGame, status, tap, test } from './fixtures';

const FRIEND = 'A friend';

test('a copier is warned in time, even beside praise, and then loses', async ({ page }) => {
  await page.goto('#/new?game=ugolki&rules=no-copying=2');
  await page.getByRole('radio', { name: FRIEND, exact: true }).check();
  await page.getByRole('switch', { name: 'Teaching' }).check();
  await button(page, 'Play').click();
  await tap(page, 'c3', 'd3');
  await expect(status(page)).toContainText('is out! Copying White at move 2 loses the game!');
  await tap(page, 'f6', 'e6', 'b3', 'b4');
  await expect(status(page)).toContainText('Last warning: g6-g5 copies White, and loses!');
  await tap(page, 'g6', 'g5');
  await expect(status(page)).toContainText("White wins: Black copied White's moves.");
});

test('a blockade wins, with its margin', async ({ page }) => {
  const fen = 'W:Wg6,h7,g8,e4:Ba1,b1,a2,h8';
  await startGame(page, `game=ugolki&rules=home=2x2,blockade&fen=${fen}`, FRIEND);
  await tap(page, 'g6', 'g7');
  await expect(status(page)).toContainText(/White wins, by \d+ moves\./);
});

test('remembered rules are spelt out, and do not follow the preset', async ({ page }) => {
  await startGame(page, 'game=ugolki&rules=tournament', FRIEND);
  const stored = await page.evaluate(() => localStorage.getItem('board/choices/ugolki') ?? '');
  expect(stored).toContain('"equalize,leave-by=40,limit=80,no-copying=10"');

  const earlier = stored.replace(',no-copying=10', '');
  await page.evaluate((it) => localStorage.setItem('board/choices/ugolki', it), earlier);
  await page.goto('icon.svg');
  await page.goto('#/new?game=ugolki');
  await page.getByText('Rule options').click();
  await expect(page.getByRole('switch', { name: 'Move limit' })).toBeChecked();
  await expect(page.getByRole('switch', { name: 'No copying' })).not.toBeChecked();
  await expect(button(page, 'Tournament rules')).toHaveAttribute('aria-pressed', 'false');
});
