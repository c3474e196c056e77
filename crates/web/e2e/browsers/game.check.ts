// One whole game in each of the system's other browsers. Playwright drives only its own builds of
// them, so this goes through WebDriver. .ci/check-browsers installs and runs it.

import { expect, test } from '@playwright/test';
import { Builder, By, type WebDriver, until } from 'selenium-webdriver';
import { ServiceBuilder } from 'selenium-webdriver/safari.js';

import { startHost } from '../host';

const PATIENCE_MS = 60_000;

const BROWSERS = {
  Firefox: {
    driver: process.env.GECKODRIVER,
    capabilities: { browserName: 'firefox', 'moz:firefoxOptions': { args: ['-headless'] } },
  },
  WebKit: { driver: process.env.WEBKITDRIVER, capabilities: { browserName: 'MiniBrowser' } },
};

/** The first piece or square on offer each time, which loses, until the game is over. */
async function playToTheEnd(browser: WebDriver): Promise<void> {
  const next = By.css('[aria-label*="can move"], [aria-label*="must capture"]');
  const target = By.css('[aria-label*="possible move"]');
  const again = By.xpath('//button[.="Play again"]');
  const first = async (locator: By) => (await browser.findElements(locator)).at(0);
  for (;;) {
    const found = await browser.wait(
      async () => (await first(again)) ?? (await first(target)) ?? (await first(next)),
      PATIENCE_MS,
    );
    if ((await found?.getTagName()) === 'button') return;
    await found?.click();
  }
}

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  test(`a game of checkers is played and kept in ${name}`, async () => {
    if (driver === undefined) throw new Error('The driver is not set: run .ci/check-browsers.');
    const host = await startHost();
    // This builder gives a driver only its port, which suits both.
    const service = new ServiceBuilder(driver).build();
    try {
      const server = await service.start();
      const browser = await new Builder()
        .usingServer(server)
        .withCapabilities(capabilities)
        .build();
      const located = (css: string) => browser.wait(until.elementLocated(By.css(css)), PATIENCE_MS);
      try {
        await browser.get(`${host.url}#/new?game=checkers`);
        await located('[type=submit]').click();
        await playToTheEnd(browser);
        const ending = await located('.status-headline').getText();
        const plies = (await browser.findElements(By.css('.score-sheet button'))).length;
        expect(ending).toMatch(/wins|won|Draw/);
        expect(plies).toBeGreaterThan(10);

        await browser.navigate().refresh();
        expect(await located('.status-headline').getText()).toBe(ending);
        const version = (await browser.getCapabilities()).getBrowserVersion() ?? '';
        console.log(`${name} ${version}, ${plies} plies: ${ending}`);
      } finally {
        await browser.quit();
      }
    } finally {
      await service.kill();
      host.close();
    }
  });
}
