// Small screens, and what an iPhone or an old browser does differently.

import { PHONE, button, expect, square, startGame, status, tap, test } from './fixtures';

test.use(PHONE);

test('the board and teaching’s question fit a small screen either way up', async ({ page }) => {
  for (const isRussian of [false, true]) {
    await startGame(page, 'game=checkers&fen=B:W23,32:B1,14', '5+3');
    if (isRussian) await button(page, 'Русский').click();
    await tap(page, 'c5', 'd4');
    for (const [width = 0, height = 0] of [
      [320, 568],
      [360, 560],
      [568, 320],
      [480, 360],
    ]) {
      await page.setViewportSize({ width, height });
      const inView = ['header .icon-only:visible', '.board', '.status .button >> nth=1'];
      for (const it of inView) await expect(page.locator(it)).toBeInViewport({ ratio: 1 });
      const corner = await square(page, 'h8').boundingBox();
      const card = await status(page).boundingBox();
      if (!corner || !card) throw new Error('The board or the card is missing.');
      expect(corner.width).toBeGreaterThanOrEqual(31);
      const isClear = card.y >= corner.y + corner.height || card.x > corner.x + 8 * corner.width;
      expect(isClear, `the card covers the board at ${width}x${height}`).toBe(true);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  }
});

test('a tap wakes the sound, and a game asks for lasting storage', async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve(Boolean((document.body.dataset.asked = '1')));
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        this.onstatechange = () => (document.body.dataset.audio = this.state);
        addEventListener('interruption', () => void this.suspend());
      }
    };
  });
  const body = page.locator('body');
  await page.goto('#/new');
  await expect(button(page, 'Play')).toBeVisible();
  await expect(body).not.toHaveAttribute('data-asked');
  await button(page, 'Play').tap();
  await expect(body).toHaveAttribute('data-asked');

  await page.evaluate(() => dispatchEvent(new Event('interruption')));
  await expect(body).toHaveAttribute('data-audio', 'suspended');
  await square(page, 'f6').tap();
  await expect(body).toHaveAttribute('data-audio', 'running');
});

test('a browser without SIMD is told that it is too old', async ({ page }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto('');
  await expect(page.getByText('This browser is too old')).toBeVisible();
  await expect(page.getByText('Loading')).toBeHidden();
});
