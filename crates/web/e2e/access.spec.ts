import { PHONE, button, expect, expectAccessible, startGame, status, tap, test } from './fixtures';

const LOOKS = {
  'English, light, on a desktop': {},
  'Russian, dark, on a phone': { ...PHONE, locale: 'ru-RU', colorScheme: 'dark' },
} as const;

for (const [name, look] of Object.entries(LOOKS)) {
  test.describe(name, () => {
    test.use(look);

    test('every screen passes axe, and fits', async ({ page }) => {
      const visit = async (address: string, ...clicks: string[]) => {
        await page.goto(address);
        await page.locator('main h1').waitFor({ state: 'attached' });
        for (const selector of clicks) await page.locator(selector).first().click();
        await expectAccessible(page);
      };
      await visit(
        '#/new?game=ugolki',
        'summary',
        'details .button:nth-child(2)',
        'input >> nth=12',
      );
      await page.locator('[type=submit]').click();
      await tap(page, 'c3', 'd4');
      await expectAccessible(page);
      await visit(page.url(), '.toolbar .button:last-child');
      await visit('#/');
      await visit('#/rules?game=checkers');
      await visit('#/editor', 'summary');
      await visit('#/puzzles');
      await visit('#/nowhere', 'header .icon-only:visible');
    });
  });
}

test('the language and the squares’ names change in mid-game, and stay', async ({ page }) => {
  await startGame(page, 'game=checkers', 'A friend');
  await tap(page, 'f6', 'e5');
  await button(page, 'Settings').click();
  await page.getByRole('radio', { name: 'a1–h8' }).check();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Settings')).toBeFocused();
  await button(page, 'Русский').click();
  await expect(status(page)).toContainText('Ход белых.');

  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'ru');
  await expect(button(page, 'f6-e5')).toBeVisible();
});

test('the rules of both games are drawn from legal moves', async ({ page }) => {
  await page.goto('#/rules');
  await expect(page.getByRole('img', { name: /Arrows: 29x22x13/ })).toBeVisible();
  await page.getByRole('radio', { name: 'Ugolki' }).check();
  await expect(page.getByRole('img', { name: /Arrows: a1-e5/ })).toBeVisible();
  await expect(page.getByRole('definition')).toHaveCount(8);
});
