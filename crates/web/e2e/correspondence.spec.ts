import type { Browser, Page } from '@playwright/test';

import {
  PHONE,
  button,
  expect,
  expectAccessible,
  moves,
  pick,
  savedBy,
  square,
  status,
  tap,
  test,
} from './fixtures';
import { typeMoves } from './study';

/** Another person's phone, whose share sheet keeps what it is given. */
async function phoneOf(browser: Browser, options: { reducedMotion?: 'no-preference' } = {}) {
  const context = await browser.newContext({ ...PHONE, ...options });
  await context.addInitScript(() => {
    navigator.share = (data) => {
      sessionStorage.setItem('shared', data?.url ?? '');
      return Promise.resolve();
    };
  });
  return context.newPage();
}

async function send(page: Page): Promise<string> {
  await button(page, 'Send').click();
  await expect(button(page, 'Send')).toBeHidden();
  return page.evaluate(() => sessionStorage.getItem('shared') ?? navigator.clipboard.readText());
}

async function invite(page: Page, ownName: string, opponentName: string): Promise<void> {
  await page.goto('#/new?game=checkers');
  await pick(page, 'By links');
  await page.getByLabel('Your name').fill(ownName);
  await page.getByLabel('Your opponent’s name').fill(opponentName);
  await button(page, 'Play').click();
}

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('two people play, draw, and start a return game by links', async ({ page, browser }) => {
  const name = '<img src=x> & "Аня"';
  await invite(page, name, 'Grandpa');
  await tap(page, 'b6', 'a5');
  await button(page, 'Undo').click();
  await tap(page, 'f6', 'e5');
  const first = await send(page);
  await expect(button(page, 'Undo')).toBeDisabled();

  const far = await phoneOf(browser, { reducedMotion: 'no-preference' });
  await far.clock.install();
  await far.clock.pauseAt(Date.now() + 60_000);
  await far.goto(`${first}.`);
  await expect(square(far, 'f6')).toHaveAccessibleName(/black man/);
  await far.clock.resume();
  await expect(square(far, 'e5')).toHaveAccessibleName(/black man/);
  await expect(far.locator('[data-side=black] b')).toHaveText(name);
  await expect(status(far)).toContainText('You play White.');
  await tap(far, 'e3', 'f4');
  await button(far, 'Draw').click();
  await expectAccessible(far);
  const second = await send(far);
  await far.getByRole('link', { name: 'Checkers and Ugolki' }).click();
  await expect(far.getByRole('listitem')).toHaveText([/By links.*Waiting for <img/]);

  // A messenger opens each link in a new tab, and the old one follows.
  const tab = await page.context().newPage();
  await tab.goto(second);
  await expect(status(page)).toContainText('White offers a draw.');
  await tab.goto(first);
  await expect(status(tab)).toContainText('That link is your own');
  await expect(moves(tab)).toHaveText(['11-15', '23-19']);
  await tab.goto('#/');
  await expect(tab.getByRole('listitem')).toHaveText([/By links · Grandpa.*Your move/]);
  expect(await savedBy(button(tab, 'Save all as PDN'))).toContain('[White "Grandpa"]');
  await tab.close();

  await button(page, 'Accept the draw').dblclick({ position: { x: 20, y: 10 } });
  await far.goto(await send(page));
  await expect(status(far)).toContainText('Draw by agreement.');
  await button(far, 'Return game').click();
  await tap(far, 'b6', 'a5');
  await button(page, 'Return game').click();
  await expect(status(page)).toContainText('Send the invitation');
  await page.goto(await send(far));
  await expect(moves(page)).toHaveText(['9-13']);

  await button(page, 'Resign').click();
  await button(page, 'Yes, resign').press('Enter');
  await far.goto(await send(page));
  await expect(status(far)).toContainText('Black wins: White resigned.You won.');
  await page.goto('#/');
  await expect(page.getByRole('listitem')).toHaveCount(2);
  await far.context().close();
});

test('an old link takes nothing back, and one that departs keeps both', async ({ page }) => {
  /** Opens a link in a browser that has never seen the game, and answers it. */
  const answer = async (link: string, move: string): Promise<string> => {
    await page.evaluate(() => localStorage.clear());
    await page.goto(link);
    await typeMoves(page, move);
    return send(page);
  };
  await invite(page, '', '');
  await typeMoves(page, '11-15');
  const first = await send(page);
  const [one, another] = [await answer(first, '23-19'), await answer(first, '22-17')];
  await answer(one, '8-11');

  await page.goto(one);
  await expect(status(page)).toContainText('That link is an old one.');
  await expect(moves(page)).toHaveCount(3);
  await page.goto(another);
  await expect(status(page)).toContainText('That link departs from the game');
  await expect(moves(page)).toHaveText(['11-15', '22-17']);
  await page.goto(another);
  await page.goto(`${another.slice(0, -9)}x${another.slice(-8)}`);
  await expect(page.getByRole('alert')).toContainText('damaged or cut short');
  await page.goto('#/');
  await expect(page.getByRole('listitem')).toHaveText([/Your move/, /Waiting for your opponent/]);
});

test('a closed share sheet sends nothing, and a failing one shows the link', async ({ page }) => {
  const failWith = (name: string) =>
    page.evaluate((it) => {
      navigator.share = () => Promise.reject(new DOMException('', it));
    }, name);
  await invite(page, 'x'.repeat(31), '');
  await expect(page.getByText('A name is one line of at most 30 characters.')).toBeVisible();
  await page.getByLabel('Your name').fill('');
  await pick(page, 'White');
  await button(page, 'Play').click();
  await failWith('AbortError');
  await button(page, 'Send').click();
  await failWith('NotAllowedError');
  await button(page, 'Send').click();
  await expect(page.getByRole('textbox', { name: /^Link for/ })).toHaveValue(/link\?moves=\w+$/);
});

test('a link that is shown is sent once it is copied, and can be pasted', async ({ page }) => {
  await invite(page, '', '');
  await typeMoves(page, '11-15');
  await button(page, 'Link').click();
  await button(page, 'Close').click();
  await expect(button(page, 'Undo')).toBeEnabled();
  await button(page, 'Link').click();
  await button(page, 'Copy: Link for your opponent').click();
  await expect(page.getByText('Copied.')).toBeVisible();
  await button(page, 'Close').click();
  await expect(button(page, 'Undo')).toBeDisabled();

  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => localStorage.clear());
  await page.goto('#/');
  const field = page.getByLabel('Paste a link that you were sent');
  await field.fill('11-15');
  await field.press('Enter');
  await expect(page.getByText('That is no link')).toBeVisible();
  await field.fill(`Your turn: ${link} See you`);
  await field.press('Enter');
  await expect(moves(page)).toHaveText(['11-15']);
});
