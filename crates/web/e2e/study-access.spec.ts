import { PHONE, expectAccessible, test } from './fixtures';
import { GIFT, paste } from './study';

const LOOKS = {
  'English and dark, on a desktop': { colorScheme: 'dark' },
  'Russian and light, on a phone': { ...PHONE, locale: 'ru-RU' },
} as const;

for (const [name, look] of Object.entries(LOOKS)) {
  test.describe(name, () => {
    test.use(look);

    test('every study screen passes axe, and fits', async ({ page }) => {
      const click = (selector: string) => page.locator(selector).first().click();
      const check = async (selector: string) => {
        await page.locator(selector).first().waitFor();
        await expectAccessible(page);
      };
      await paste(page, `${GIFT}\n\n[Event "${'Long'.repeat(40)}"] 1. 9-14 *\n\n1. 9-15 *`);
      await click('summary');
      await check('.game-list li');
      await click('.archive-bar .button');
      await check('.drop-zone');
      await page.keyboard.press('Escape');
      await click('.archive-bar input >> nth=1');
      await check('.results-bar');

      await click('.game-list li button');
      await click('.tool >> nth=0');
      await click('.review .chips button');
      await page.locator('.engine-lines .score').first().waitFor();
      await check('.review-graph');
      await click('.engine input');
      for (const tool of [1, 3, 4]) {
        await click(`.tool >> nth=${tool}`);
        await check('dialog');
        await page.keyboard.press('Escape');
      }
      await click('.chips .primary');
      await check('.status');
    });
  });
}
