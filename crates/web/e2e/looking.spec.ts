import type { Page } from '@playwright/test';

import { button, expect, moves, startGame, status, tap, test } from './fixtures';

const stored = (page: Page) =>
  page.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));

test('a finished game stays as it is when it is looked at or played on from', async ({ page }) => {
  await startGame(page, 'game=checkers', 'Normal');
  await tap(page, 'f6', 'e5');
  await expect(moves(page)).toHaveCount(2);
  await button(page, 'Resign').click();
  await button(page, 'Yes, resign').click();
  await expect(status(page)).toContainText('Black resigned');
  const [before, address] = [await stored(page), page.url()];

  await button(page, 'Options').click();
  await expect(page.getByRole('switch', { name: 'Teaching' })).toBeVisible();
  await expect(button(page, 'Change sides with the computer')).toBeHidden();
  await button(page, 'Done').click();
  await moves(page).first().click();
  await page.goto('#/');
  await expect(page.getByRole('listitem')).toHaveText([/Black resigned/]);
  expect(await stored(page)).toBe(before);

  await page.goto(address);
  await expect(status(page)).toContainText('Black resigned');
  await page.keyboard.press('Home');
  await tap(page, 'b6', 'a5');
  await expect(page.getByText('The finished one stays among your games.')).toBeVisible();
  await page.reload();
  await expect(moves(page).first()).toHaveText('9-13');
  await page.goto('#/');
  await expect(page.getByRole('listitem')).toHaveText([/to move/, /Black resigned/]);
});

test('a clock runs on through looking, and in a second window', async ({ page, context }) => {
  await page.clock.setFixedTime(0);
  await startGame(page, 'game=checkers', 'A friend', '3+2');
  const clock = (tab: Page) => tab.getByRole('timer', { name: 'White: time left' });
  await tap(page, 'f6', 'e5');
  await page.clock.setFixedTime(5000);
  const before = await stored(page);
  await page.keyboard.press('ArrowLeft');
  await expect(status(page)).toContainText('This is an earlier position.');
  await page.keyboard.press('ArrowRight');
  await expect(clock(page)).toHaveText('2:55');
  expect(await stored(page)).toBe(before);

  await page.clock.setFixedTime(20_000);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(clock(other)).toHaveText('2:40');
  await tap(other, 'c3', 'b4');
  await expect(clock(page)).toHaveText('2:42');
});

test('a hint arrives although a dialog came between', async ({ page }) => {
  let release = (): void => undefined;
  const isReleased = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/worker-*.js', (route) => isReleased.then(() => route.continue()));
  await startGame(page, 'game=checkers');
  await button(page, 'Hint').click();
  await button(page, 'Options').click();
  await button(page, 'Done').click();
  await expect(status(page)).toContainText('Looking for a good move');
  release();
  await expect(status(page)).toContainText('Try ');
});
