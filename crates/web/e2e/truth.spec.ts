// What a screen says is what then happens.

import { button, expect, link, moves, pick, status, tap, test } from './fixtures';
import { paste, restEngine, typeMoves } from './study';

function gameQuery(pdn: string): string {
  return `size=${pdn.length}&pdn=${Buffer.from(pdn).toString('base64url')}`;
}

test('the editor calls a position ready only if a game can start from it', async ({ page }) => {
  await page.goto('#/editor');
  await button(page, 'Clear').click();
  await expect(status(page)).toContainText('No game can start from hereThe board is empty.');
  const causes = {
    'B:W25,30:B21': 'Black has no legal move',
    'B:W:B1': 'White has no pieces.',
    'B:W18:B1': 'The position is ready.',
    'B:W18:B99': 'The FEN below is refused',
  };
  for (const [fen, cause] of Object.entries(causes)) {
    await page.getByLabel('FEN').fill(fen);
    await expect(status(page)).toContainText(cause);
    await expect(link(page, 'Play from here')).toHaveCount(cause.includes('ready') ? 1 : 0);
  }
  await button(page, 'Start').click();
  await expect(status(page)).toContainText('The position is ready.');
});

test('the form shows the board and the rules that the game gets', async ({ page }) => {
  await page.goto('#/new?game=checkers');
  const preview = () => page.locator('.diagram > g[transform]').first().getAttribute('transform');
  const blackBelow = await preview();
  await pick(page, 'White');
  expect(await preview()).not.toBe(blackBelow);
  await pick(page, 'A friend');
  expect(await preview()).toBe(blackBelow);
  await page.getByText('Rule options').click();
  await page.getByLabel('Times').fill('2');
  await expect(page.getByText('has come up 2 times')).toBeVisible();
  await link(page, 'How to play').click();
  await expect(page.getByRole('region', { name: 'These rules hold too' })).toContainText(
    /2 times.*80 moves/,
  );
  await page.goBack();
  await button(page, 'Play').click();
  await expect(page.getByRole('gridcell').first()).toHaveAttribute('data-square', 'h1');
  await expect(page.locator('.player b')).toHaveText(['White', 'Black']);

  const fen = 'W:Wa1,b1,c1,a2,b2,c2,a3,b3,c3:Bf6,g6,h6,f7,g7,h7,f8,g8,h8';
  for (const start of ['', `&fen=${fen}`]) {
    await page.goto(`#/new?game=ugolki&rules=diagonal,limit=5${start}`);
    await expect(page.locator('form')).toContainText(/Diagonals.*Move limit: 5/);
  }
  await link(page, 'How to play').click();
  await expect(page.getByRole('main')).toContainText(/diagonally too.*no move loses.*counts draw/);
  await expect(page.getByRole('main')).not.toContainText('up, down, left or right');
});

test('a resigned game goes on from a link, and one that is over says so', async ({ page }) => {
  const resigned = gameQuery('[Result "0-1"][Termination "resignation"] 11-15 23-19 *');
  for (const [ply, played] of [['', 2] as const, ['ply=1&', 1] as const]) {
    await page.goto(`#/new?${ply}${resigned}`);
    await button(page, 'Play').click();
    await expect(status(page)).toContainText('Your move');
    await expect(moves(page)).toHaveCount(played);
  }
  await page.goto('#/new?game=checkers&fen=B:W25,30:B21');
  await expect(page.getByText('The game is over. White wins')).toBeVisible();
  await expect(button(page, 'Play')).toBeDisabled();
});

test('a review says where it ends, and outlasts a visit elsewhere', async ({ page }) => {
  await restEngine(page);
  await page.goto('#/analysis?game=checkers');
  await typeMoves(page, '11-15', '23-19');
  await button(page, 'Review').click();
  await page.keyboard.press('Home');
  const review = page.getByRole('region', { name: 'Review' });
  await expect(review).toContainText('found no mistake');
  await page.keyboard.press('End');
  await tap(page, 'h6', 'g5', 'f4', 'h6');
  await expect(review).toContainText('This review ends at 1... 23-19');
  await expect(review).not.toContainText('found no mistake');
  await button(page, 'Review the whole game').click();
  await expect(review).toContainText('2. 12-16??');

  await page.goto('#/');
  await expect(page.getByRole('listitem')).toHaveText([/^Checkers: 11-15 23-19 12-16 19x12/]);
  await expect(button(page, 'Save all as PDN')).toBeVisible();
  await page.getByRole('listitem').getByRole('link').click();
  await expect(review).toContainText('2. 12-16??');
});

test.describe('in Russian', () => {
  test.use({ locale: 'ru-RU' });

  test('unnamed players and a file’s warnings are translated', async ({ page }) => {
    await restEngine(page);
    await paste(page, '[Black "Player"][White "Computer"][Result "1-0"] 11-15 0-1');
    await expect(page.locator('.remarks li')).toHaveText(
      'Замечание к строке 1: после ходов стоит 0-1, а в теге Result — 1-0.',
    );
    await page.locator('.game-list li button').click();
    await expect(page.locator('.game-heading')).toContainText('Игрок – Компьютер');
  });
});
