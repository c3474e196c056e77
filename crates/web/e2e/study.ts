// What the tests of the study screens share.

import type { Locator, Page } from '@playwright/test';

import { button } from './fixtures';

/** Black gives a man away with 12-16. */
export const GIFT = `[Black "Ann"] [White "Bob"] [Event "Club night"] [Date "2024.05.??"]
1. 11-15 {The usual start.} 23-19 (1... 22-18) 2. 12-16 19x12 0-1`;

export async function paste(page: Page, text: string): Promise<void> {
  await page.goto('#/games');
  await page.locator('textarea').fill(text);
  await page.locator('main .button.primary').click();
}

export async function upload(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.locator('[type=file]').setInputFiles({ name, buffer, mimeType: '' });
}

export async function typeMoves(page: Page, ...moves: string[]): Promise<void> {
  const field = page.getByRole('textbox', { name: 'Type a move' });
  for (const move of moves) {
    await field.fill(move);
    await field.press('Enter');
  }
  await field.blur();
}

export async function comment(page: Page, text: string): Promise<void> {
  await button(page, 'Notes').click();
  await page.getByRole('textbox', { name: 'Comment' }).fill(text);
  await page.keyboard.press('Escape');
}

export function sheet(page: Page): Locator {
  return page.locator('.move-sheet');
}

export function current(page: Page): Locator {
  return sheet(page).locator('[aria-current]');
}

/** Switches the live lines off, where they would only take the CPU from the test. */
export async function restEngine(page: Page): Promise<void> {
  await page.context().addInitScript(() => {
    if (location.protocol === 'http:')
      localStorage.setItem('board/analysis-engine', '{"version":1,"value":false}');
  });
}
