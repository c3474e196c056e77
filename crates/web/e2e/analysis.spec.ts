import { button, expect, expectOn, link, pick, savedBy, tap, test } from './fixtures';
import { GIFT, comment, current, paste, restEngine, sheet, typeMoves } from './study';

test('the engine follows the board, and its lines and the book can be played', async ({ page }) => {
  await page.goto('#/analysis');
  await tap(page, 'f6', 'e5');
  await page.getByRole('group', { name: 'Book moves' }).getByText('22-18').click();
  await expect(page.locator('.opening')).toContainText('Single Corner');

  const lines = page.locator('.engine-lines b');
  await expect(lines).toHaveText(['15x22']);
  await tap(page, 'b6');
  await expect(page.locator('.steps')).toContainText('A capture is compulsory: 15x22.');
  await lines.click();
  await expect(current(page)).toHaveText('2. 15x22');
  await expect(lines).toHaveCount(2);

  await page.goto('#/analysis?game=checkers&fen=W:W18:B15');
  await expect(page.getByRole('img', { name: 'Black: loss in 1 ply' })).toBeVisible();
  await page.getByRole('switch', { name: 'Engine' }).uncheck();
  await page.reload();
  await expect(page.getByRole('img', { name: 'No score' })).toBeVisible();
});

test('variations are added, walked by keyboard, promoted and deleted', async ({ page }) => {
  await restEngine(page);
  await page.goto('#/analysis?game=ugolki');
  await typeMoves(page, 'b3-d3', 'g6-e6');
  await page.keyboard.press('ArrowLeft');
  await typeMoves(page, 'f7-f5', 'c2-c4');
  const variation = page.getByRole('group', { name: 'Variation' });
  await expect(variation).toHaveText('1... f7-f52. c2-c4');

  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowUp');
  await expect(current(page)).toHaveText('g6-e6');
  await expect(page.getByRole('log')).toContainText('Black played g6-e6.');
  await page.keyboard.press('ArrowDown');
  await button(page, 'Make this the main line').press('Enter');
  await expect(variation).toHaveText('1... g6-e6');
  await expect(current(page)).toBeFocused();

  await page.keyboard.press('c');
  await button(page, 'Delete from this move on').click();
  await expect(sheet(page)).toHaveText('1. b3-d3g6-e6');
  await button(page, 'Bring them back').click();
  await expect(sheet(page)).toContainText('c2-c4');
});

test('notes stay text, and survive a reload, a second tab and a link', async ({
  page,
  context,
}) => {
  await restEngine(page);
  const note = '<img src=x> {a} & «б»';
  await paste(page, GIFT);
  await expect(page.locator('.game-heading')).toHaveText('Ann – Bob Club night, 2024.05');
  await page.keyboard.press('End');
  await comment(page, note);
  await page.reload();
  await expect(sheet(page)).toContainText(note);

  const other = await context.newPage();
  await other.goto('#/analysis');
  await typeMoves(other, '8-11');
  await expect(sheet(page)).toContainText('8-11');
  await other.close();

  await page.goto('#/analysis?game=ugolki');
  await typeMoves(page, 'b3-d3');
  await button(page, 'More').click();
  await button(page, 'Delete: Ann – Bob').click();
  await button(page, 'Bring back: Ann – Bob').click();
  await page.getByRole('link', { name: /Ann – Bob/ }).click();
  await expect(sheet(page)).toContainText(note);
  await expect(current(page)).toHaveText('19x12');

  await page.keyboard.press('End');
  await button(page, 'Share').click();
  await page.goto(await page.getByRole('textbox', { name: 'Link to the game' }).inputValue());
  await expect(sheet(page)).toContainText(note);
  await expect(current(page)).toHaveText('3. 8-11');
  await expect(page.locator('main img')).toHaveCount(0);
});

test('a game is saved as PDN, and a position as a diagram', async ({ page }) => {
  await restEngine(page);
  await paste(page, GIFT);
  await button(page, 'To the end').click();
  await button(page, 'Notes').click();
  await pick(page, '!');
  await button(page, 'Done').click();
  await button(page, 'Diagram').click();
  await page.getByRole('textbox', { name: 'Caption' }).fill('<b>Ann & Bob');
  expect(await savedBy(button(page, 'Save SVG'))).toContain('&lt;b&gt;Ann &amp; Bob');
  expect(await savedBy(button(page, 'Save PNG'))).toMatch(/^.PNG/);
  await page.keyboard.press('Escape');

  await button(page, 'More').click();
  const pdn = await savedBy(button(page, 'Save PDN'));
  expect(pdn).toContain('1. 11-15 {The usual start.} 23-19 (1... 22-18) 2. 12-16 19x12!');
  await link(page, 'Edit position').click();
  await expectOn(page, 'h6', 'white man');
});

test('a missing or damaged analysis is reported, and left as it is', async ({ page }) => {
  await restEngine(page);
  await page.goto('#/analysis?id=elsewhere');
  await expect(page.getByRole('alert')).toContainText('not stored in this browser');

  const key = 'board/analyses/a';
  const damaged = JSON.stringify({ version: 1, value: { analysis: '{"sess', updated: 1 } });
  await page.evaluate((it) => localStorage.setItem(it.key, it.damaged), { key, damaged });
  await page.goto('#/analysis');
  await expect(page.locator('.notice')).toContainText('The stored game cannot be read');
  await typeMoves(page, '11-15');
  await expect(current(page)).toHaveText('1. 11-15');
  expect(await page.evaluate((it) => localStorage.getItem(it), key)).toBe(damaged);
});

test('a review finds the gift, which is retried and written into the game', async ({ page }) => {
  await restEngine(page);
  await paste(page, GIFT);
  await button(page, 'Review').click();
  await button(page, '2. 12-16?? · turning point').click();
  await expect(page.locator('.verdict')).toContainText('It loses a piece: 19x12.');
  const graph = page.getByRole('slider');
  await expect(graph).toHaveAttribute('aria-valuetext', /^2\. 12-16, -/);
  await graph.click({ position: { x: 5, y: 20 } });
  await expect(graph).toHaveAttribute('aria-valuenow', '0');
  await page.keyboard.press('j');
  await expect(current(page)).toHaveText('2. 12-16??');
  const verdict = await page.locator('.verdict').innerText();

  await page
    .getByRole('group', { name: /^Black/ })
    .getByText('Try again')
    .click();
  await expect(page.locator('.status')).toContainText('The game had 2. 12-16??');
  await typeMoves(page, '12-16');
  await expect(page.locator('.status')).toContainText('That is not the move.');
  await typeMoves(page, /Better was ([\d-]+)/.exec(verdict)?.[1] ?? '');
  await button(page, 'Finish').click();

  await button(page, 'Add the review to the notes').click();
  await expect(sheet(page)).toContainText(/The usual start.*A blunder/);
  await button(page, 'Русский').click();
  await expect(page.locator('.verdict')).toContainText('зевок');
});
