import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

import { button, expect, expectOn, moves, savedBy, startGame, status, tap, test } from './fixtures';
import { current, restEngine, typeMoves } from './study';

/** What a release stored. Add files for later versions; never change these. */
function golden(name: string): Record<string, string> {
  const text = readFileSync(new URL(`golden/${name}.json`, import.meta.url), 'utf8');
  return JSON.parse(text) as Record<string, string>;
}

const GOLDEN = golden('storage-1');

async function visitWith(page: Page, stored: Record<string, string>) {
  await page.goto('icon.svg');
  await page.evaluate((it) => Object.assign(localStorage, it), stored);
  await page.goto('');
}

function fillStorage(page: Page): Promise<void> {
  return page.evaluate(() => {
    let filler = '';
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem('filler', filler + 'x'.repeat(size));
        filler += 'x'.repeat(size);
      } catch {
        // Half as much may still fit.
      }
    }
  });
}

test('what version 1 stored opens whole', async ({ page }) => {
  await visitWith(page, GOLDEN);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await page.getByRole('link', { name: /^Уголки Компьютер · новичок/ }).click();
  await expect(moves(page)).toHaveCount(2);
  await expectOn(page, 'c1', 'белая шашка');

  await page.goBack();
  await page.getByRole('link', { name: /^Английские шашки Игра вдвоём/ }).click();
  await expect(moves(page)).toHaveText(['f6-e5', 'c3-d4', 'e5xc3']);
  await expect(page.getByRole('timer')).toHaveText(['4:53', '4:56']);
  await expect(status(page)).toContainText('Ход белых, нужно бить.');
});

test('its analyses, solved puzzles and set-up position open too', async ({ page }) => {
  const editor = { 'board/editor': GOLDEN['board/editor'] ?? '' };
  await visitWith(page, { ...golden('storage-1-study'), ...editor });
  await page.goto('#/analysis');
  await expect(current(page)).toHaveText('2. 15x22');
  await expect(page.getByRole('switch', { name: 'Engine' })).not.toBeChecked();
  await page.goto('#/puzzles?game=checkers');
  await expect(page.getByText(/^Solved 1 of/)).toBeVisible();
  await page.goto('#/editor');
  await expectOn(page, 'd4', 'white man');
});

test('a game survives a reload and a closed tab', async ({ page, context }) => {
  await startGame(page, 'game=checkers');
  await tap(page, 'f6', 'e5');
  await page.reload();
  await expect(moves(page)).toHaveCount(2);
  const played = await moves(page).allInnerTexts();
  await page.close();

  const later = await context.newPage();
  await later.goto('');
  await later.getByRole('link', { name: 'Go on with your last game' }).click();
  await expect(moves(later)).toHaveText(played);
});

test('two tabs share one game, and keep two games apart', async ({ page, context }) => {
  await startGame(page, 'game=checkers', 'A friend');
  const other = await context.newPage();
  await other.goto(page.url());
  await tap(page, 'f6', 'e5');
  await expect(moves(other)).toHaveCount(1);
  await tap(other, 'c3', 'b4');
  await expect(moves(page)).toHaveText(['11-15', '22-17']);

  await startGame(other, 'game=ugolki', 'A friend');
  await tap(other, 'c3', 'd3');
  await tap(page, 'g7', 'f6');
  await other.goto('#/');
  await expect(other.getByRole('listitem')).toHaveText([/Checkers.*2 moves/, /Ugolki.*1 move/]);
  const pdn = await savedBy(button(other, 'Save all as PDN'));
  expect(pdn).toMatch(/11-15 22-17 2\. 8-11[^]*c3-d3/);
});

test('the computer answers once, however many tabs show the game', async ({ page, context }) => {
  await startGame(page, 'game=ugolki');
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(status(other)).toContainText('Your move');
  await tap(page, 'c3', 'd3');
  await expect(moves(other)).toHaveCount(2);
  await tap(other, 'b3', 'c3');
  await expect(moves(page)).toHaveCount(4);
  await expect(moves(other)).toHaveText(await moves(page).allInnerTexts());
});

test('full storage is reported, and the game is stored once there is room', async ({ page }) => {
  await startGame(page, 'game=checkers', 'A friend');
  await fillStorage(page);
  await tap(page, 'f6', 'e5');
  await expect(page.getByText('The browser’s storage is full')).toBeVisible();
  expect(await savedBy(button(page, 'Save games as PDN'))).toContain('11-15');

  await page.evaluate(() => localStorage.removeItem('filler'));
  // All that iOS says before it ends a page.
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(page.getByText('The browser’s storage is full')).toBeHidden();
  await tap(page, 'c3', 'b4');
  await page.reload();
  await expect(moves(page)).toHaveText(['11-15', '22-17']);
});

test('with storage blocked, games are played and kept in the tab', async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  });
  await startGame(page, 'game=checkers', 'A friend');
  await expect(page.getByText('does not let this page store anything')).toBeVisible();
  await tap(page, 'f6', 'e5');
  await page.getByRole('link', { name: 'Checkers and Ugolki' }).click();
  await page.getByRole('link', { name: /Two players/ }).click();
  await expect(moves(page)).toHaveText(['11-15']);
});

test('damaged or newer values are reported, and left as they are', async ({ page }) => {
  const stored = {
    'board/games/cut': '{"version":1,"value":{"sess',
    'board/games/newer': '{"version":2,"value":{}}',
    'board/settings': '{"version":2,"value":{"language":"de"}}',
    'board/choices/ugolki': '{"version":1,"value":{"rules":"flying","level":7,"clock":[]}}',
  };
  await visitWith(page, stored);
  await expect(page.getByText('A game that cannot be read')).toHaveCount(2);
  await page.goto('#/play?id=newer');
  await expect(page.getByRole('alert')).toContainText('saved by a newer version');

  await startGame(page, 'game=ugolki');
  await button(page, 'Русский').click();
  const kept = await page.evaluate(() => Object.entries(localStorage));
  expect(Object.fromEntries(kept)).toMatchObject({
    'board/games/cut': stored['board/games/cut'],
    'board/games/newer': stored['board/games/newer'],
    'board/unread/settings': stored['board/settings'],
  });
});

test('an older copy never replaces a newer one, and both are kept', async ({ page, context }) => {
  await startGame(page, 'game=checkers', 'A friend');
  await fillStorage(page);
  await tap(page, 'f6', 'e5');
  await expect(page.getByText('The browser’s storage is full')).toBeVisible();

  const other = await context.newPage();
  await other.goto(page.url());
  await other.evaluate(() => localStorage.removeItem('filler'));
  await tap(other, 'b6', 'a5', 'c3', 'b4');
  await expect(moves(page)).toHaveCount(2);
  await page.close({ runBeforeUnload: true });
  await other.reload();
  await expect(moves(other)).toHaveText(['9-13', '22-17']);
  await other.goto('#/');
  expect(await savedBy(button(other, 'Save all as PDN'))).toContain('1. 11-15');
});

test('a delete can be undone, and a double tap deletes nothing', async ({ page }) => {
  await page.setViewportSize({ width: 768, height: 1024 });
  await startGame(page, 'game=checkers');
  await page.goto('#/');
  await button(page, 'Delete the game').dblclick();
  await page.reload();
  await button(page, 'Delete the game').click();
  await button(page, 'Bring the game back').click();
  await button(page, 'Delete the game').click();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Learn and study' })).toBeVisible();
  await expect(page.getByText('Your games')).toBeHidden();
});

test('what is deleted stays deleted while another tab only looks', async ({ page, context }) => {
  await restEngine(page);
  await startGame(page, 'game=checkers', 'A friend', '3+2');
  await tap(page, 'f6', 'e5');
  const analysis = await context.newPage();
  await analysis.goto('#/analysis?game=ugolki');
  await typeMoves(analysis, 'b3-d3');

  const home = await context.newPage();
  await home.goto('#/');
  await button(home, 'Delete the game').click();
  await home.goto('#/analysis?game=checkers');
  await button(home, 'More').click();
  await home.getByRole('button', { name: /^Delete: Ugolki/ }).click();
  const work = (tab: Page) =>
    tab.evaluate(() => Object.keys(localStorage).filter((key) => /games|analyses/.test(key)));
  for (const tab of [page, analysis]) await expect.poll(() => work(tab)).toEqual([]);

  await button(page, 'Flip').click();
  await page.keyboard.press('Home');
  await page.goto('#/');
  await analysis.keyboard.press('ArrowLeft');
  for (const tab of [page, analysis]) expect(await work(tab)).toEqual([]);
});
