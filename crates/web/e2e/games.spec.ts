import { button, expect, pick, savedBy, tap, test } from './fixtures';
import { current, paste, upload } from './study';

const game = (black: string, moves: string) => `[Black "${black}"]\n[White "Bob"]\n${moves}\n\n`;

const FILE = [
  game('Ann', '1. 11-15 23-19 2. 8-11 22-17 1-0').repeat(3000),
  game('<b>Cy</b>', '1. 11-15 11-16 0-1'),
  game('Жанна', '1. 11-15 22-17 2. 8-11 23-19 3. 9-13 0-1'),
  game('<b>Di</b>', '1. 9-14 1/2-1/2'),
].join('');

test('a large file is browsed and searched, and its bad game is named', async ({ page }) => {
  await page.goto('#/games');
  await upload(page, 'club.pdn', Buffer.from(`\ufeff${FILE.replaceAll('\n', '\r\n')}`, 'utf16le'));
  await expect(page.locator('.archive-name')).toHaveText('club.pdn3,002 games');
  await page.getByText('1 game has a fault').click();
  await expect(page.locator('.remarks li')).toContainText(
    'Game 3001, line 12003: 11-16 is refused',
  );

  const rows = page.locator('.game-list li b');
  await button(page, 'Last page').click();
  await expect(rows).toHaveText(['Жанна – Bob', '<b>Di</b> – Bob']);
  await page.getByRole('searchbox').fill('жанна');
  await expect(rows).toHaveCount(1);
  expect((await savedBy(button(page, 'Save PDN'))).match(/\[Black .*/g)).toEqual([
    '[Black "Жанна"]',
  ]);

  await rows.click();
  await expect(page.locator('.game-heading')).toContainText('Жанна – Bob');
  await page.goBack();
  await expect(rows).toHaveText(['Жанна – Bob']);
});

test('openings are explored through transpositions', async ({ page }) => {
  await page.goto('#/games');
  await upload(page, 'club.pdn', Buffer.from(FILE));
  await pick(page, 'Openings');
  await expect(page.locator('tbody tr')).toHaveText([/^11-153,001/, /^9-141/]);
  await button(page, '11-15').click();
  await button(page, '23-19').click();
  await button(page, '8-11').click();
  await tap(page, 'c3', 'b4');

  await expect(page.locator('tbody tr')).toHaveText([/^9-131/]);
  await expect(page.locator('.results-bar')).toHaveAccessibleName(/White’s wins: 1\./);
  await button(page, 'Last page').click();
  await page.getByText('Жанна – Bob').click();
  await expect(current(page)).toHaveText('23-19');
});

test('a bad file is refused by name, and the open one stays', async ({ page }) => {
  await paste(page, '');
  await expect(page.getByRole('alert')).toContainText('No game was found in this text.');
  await paste(page, '[GameType "20"] 1. 32-28 19-23 *');
  await expect(page.getByRole('alert')).toContainText('not American checkers or Ugolki');

  await paste(page, '1. 11-15 * [Variant "ugolki"] 1. b3-d3 *');
  await button(page, 'Open another file').click();
  await upload(page, 'photo.png', Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0', 'latin1'));
  await expect(page.getByRole('alert')).toContainText('photo.png cannot be opened.');
  await page.keyboard.press('Escape');
  await pick(page, 'Openings', 'Ugolki');
  await expect(button(page, 'b3-d3')).toBeVisible();
});
