import { button, expect, moves, startGame, tap, test } from './fixtures';

test.use({ serviceWorkers: 'allow' });

test('after one visit, the computer plays with the host gone', async ({ page, context, host }) => {
  await page.goto('');
  await expect(page.getByText('works without the internet too')).toBeVisible();
  const browser = await context.newCDPSession(page);
  const { installabilityErrors } = await browser.send('Page.getInstallabilityErrors');
  // A test's window is a private one, where nothing can be installed.
  expect(installabilityErrors.filter((it) => it.errorId !== 'in-incognito')).toEqual([]);

  host.close();
  await page.goto('index.html?from=a-friend');
  await expect(page.getByRole('heading', { name: 'What shall we play?' })).toBeVisible();
  await startGame(page, 'game=ugolki');
  await tap(page, 'c3', 'd3');
  await expect(moves(page)).toHaveCount(2);
});

test('an update is offered, and keeps the game', async ({ page, host }) => {
  await startGame(page, 'game=checkers', 'A friend');
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await tap(page, 'f6', 'e5');

  host.edits.set('index.html', (it) => it.replace('<body>', '<body data-release="next">'));
  host.edits.set('service-worker.js', (it) => it.replace('"version":"', '"version":"next'));
  // As when an installed page comes to the front again.
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await button(page, 'Reload').click();
  await expect(page.locator('body')).toHaveAttribute('data-release', 'next');
  await expect(moves(page)).toHaveText(['11-15']);
});
