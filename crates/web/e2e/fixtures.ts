import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { type Locator, type Page, test as base, expect } from '@playwright/test';

import { type Host, startHost } from './host';

export { expect };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Every test fails if the page throws, misses a file, or asks anything of another address. */
export const test = base.extend<{ host: Host }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    host.close();
  },
  baseURL: ({ host }, use) => use(host.url),
  context: async ({ context, host }, use) => {
    const faults: string[] = [];
    context.on('weberror', (it) => faults.push(it.error().stack ?? it.error().message));
    context.on('console', (it) => it.text().includes('Content Security') && faults.push(it.text()));
    context.on('response', (it) => it.status() >= 400 && faults.push(`no file: ${it.url()}`));
    context.on('request', (it) => {
      const isOurs = [host.url, 'blob:', 'data:'].some((start) => it.url().startsWith(start));
      if (!isOurs) faults.push(`a request to ${it.url()}`);
    });
    // Seeds come from here, so the lots and the computer's moves are the same in every run.
    await context.addInitScript(() => (Math.random = () => 0.25));
    await use(context);
    expect(faults).toEqual([]);
  },
});

export function square(page: Page, name: string): Locator {
  return page.locator(`[data-square="${name}"]`);
}

export async function tap(page: Page, ...squares: string[]): Promise<void> {
  for (const name of squares) await square(page, name).click();
}

export async function drag(page: Page, from: string, to: string): Promise<void> {
  await square(page, from).dragTo(square(page, to), { steps: 4 });
}

export async function expectOn(page: Page, name: string, what: string): Promise<void> {
  await expect(square(page, name)).toHaveAccessibleName(new RegExp(`, ${what}`));
}

export async function expectFocusKept(page: Page): Promise<void> {
  await expect(page.locator('main:focus, main :focus')).toHaveCount(1);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

export function link(page: Page, name: string): Locator {
  return page.getByRole('main').getByRole('link', { name, exact: true });
}

export function status(page: Page): Locator {
  return page.locator('.status');
}

export function moves(page: Page): Locator {
  return page.locator('.score-sheet button');
}

export async function pick(page: Page, ...options: string[]): Promise<void> {
  for (const name of options) await page.getByRole('radio', { name, exact: true }).check();
}

/** Starts a game from the form at `#/new?query`, after choosing some of its options. */
export async function startGame(page: Page, query: string, ...options: string[]): Promise<void> {
  await page.goto(`#/new?${query}`);
  await pick(page, ...options);
  await button(page, 'Play').click();
  await expect(page.getByRole('grid')).toBeVisible();
}

/** The text of the file that a click saves. */
export async function savedBy(control: Locator): Promise<string> {
  const [file] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return readFile(await file.path(), 'utf8');
}

/** No finding from axe, of any weight, and nothing that sticks out sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map((it) => it.html)])).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}
