// The user's place: on a list, in a file, and under the keyboard's focus.

import type { Page } from '@playwright/test';

import {
  button,
  expect,
  expectFocusKept,
  expectOn,
  pick,
  square,
  startGame,
  tap,
  test,
} from './fixtures';
import { restEngine, typeMoves, upload } from './study';

const scrolled = (page: Page): Promise<number> => page.evaluate(() => Math.round(scrollY));

test('Back and a reload return to the same place in a file', async ({ page }) => {
  await restEngine(page);
  await page.goto('#/games');
  await page.locator('[type=file]').focus();
  await upload(page, 'club.pdn', Buffer.from('[Black "Ann"] 1. 11-15 23-19 *\n'.repeat(120)));
  const rows = page.locator('.game-list li button');
  await expect(rows).toHaveCount(50);
  await expectFocusKept(page);
  await rows.nth(40).scrollIntoViewIfNeeded();
  const top = await scrolled(page);
  expect(top).toBeGreaterThan(500);
  await rows.nth(40).click();
  await expect(page.getByRole('grid')).toBeInViewport();
  await page.goBack();
  await expect.poll(() => scrolled(page)).toBe(top);

  await page.getByRole('searchbox').fill('77');
  await expect(page.locator('.game-number')).toHaveText(['77']);
  await pick(page, 'Openings');
  await button(page, '11-15').click();
  await button(page, 'Next page').click();
  await expect(page.getByText('Page 2 of 15')).toBeVisible();
  await rows.first().click();
  await expect(page).toHaveTitle(/^Analysis/);
  await page.goBack();
  await expect(page.getByText('Page 2 of 15')).toBeVisible();
  await page.reload();
  await expect(page.getByText('Page 2 of 15')).toBeVisible();
  await expectOn(page, 'e5', 'black man');

  await button(page, 'Open another file').click();
  await button(page, 'Close club.pdn').click();
  await expect(page.locator('.archive-name')).toBeHidden();
  await page.reload();
  await expect(page.getByText('Choose a PDN file')).toBeVisible();
});

test('Back returns to a first page that shows all it showed', async ({ page }) => {
  await startGame(page, 'game=checkers', 'A friend');
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((it) => it.includes('games/')) ?? '';
    for (const copy of '1234567') localStorage.setItem(key + copy, localStorage.getItem(key) ?? '');
  });
  await page.goto('#/');
  await button(page, 'Show more').press('Enter');
  await expectFocusKept(page);
  await page.getByRole('listitem').last().getByRole('link').click();
  await expect(page.getByRole('grid')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('listitem')).toHaveCount(8);
});

test('the focus outlasts its button, and capitals are keys too', async ({ page }) => {
  await restEngine(page);
  const press = async (name: string): Promise<void> => {
    await button(page, name).press('Enter');
    await expect(button(page, name)).toBeHidden();
    await expectFocusKept(page);
  };
  await startGame(page, 'game=checkers&fen=B:W23,32:B1,14', 'A friend');
  await page.getByRole('gridcell').first().focus();
  await page.keyboard.press('Shift+F');
  await expect(page.getByRole('gridcell').last()).toHaveAttribute('data-square', 'h1');
  await expect(square(page, 'h1')).toBeFocused();
  await tap(page, 'b8', 'a7');
  for (const answer of ['To the last move', 'Play on from here']) {
    await page.keyboard.press('Home');
    await press(answer);
  }
  await button(page, 'Draw').click();
  await press('Decline');

  await page.goto('#/analysis?game=checkers');
  await typeMoves(page, '11-15');
  await page.keyboard.press('Shift+C');
  await press('Delete from this move on');
});
