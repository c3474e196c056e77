import { button, expect, expectFocusKept, pick, status, test } from './fixtures';

for (const game of ['Checkers', 'Ugolki']) {
  test(`a puzzle of ${game} is solved with hints, and stays solved`, async ({ page }) => {
    await page.goto('#/puzzles');
    await pick(page, game);
    const field = page.getByRole('textbox', { name: 'Type a move' });
    const next = button(page, 'Next puzzle');
    while (!(await next.isVisible())) {
      await button(page, 'Hint').click();
      await expect(status(page)).toContainText('Look at the piece on');
      await button(page, 'Hint').click();
      const hint = await status(page)
        .getByText(/^Play /)
        .innerText();
      await field.fill(hint.slice('Play '.length, -1));
      await field.press('Enter');
      await expect(status(page)).toHaveAttribute('data-tone', 'praise');
    }
    await next.click();
    await expectFocusKept(page);
    await page.reload();
    await expect(button(page, 'Puzzle 1, solved')).toBeVisible();
    await expect(button(page, 'Puzzle 2')).toHaveAttribute('aria-current', 'true');
  });
}

test('a wrong move is taken back', async ({ page }) => {
  await page.goto('#/puzzles?game=ugolki');
  await button(page, 'Hint').click();
  const right = await page.getByText(/^Look at the piece on/).innerText();
  const movable = page.getByRole('gridcell', {
    name: new RegExp(`^(?!${right.slice(-3, -1)}).*can move`),
  });
  const count = await movable.count();
  await movable.first().click();
  const target = await page
    .getByRole('gridcell', { name: /possible move/ })
    .first()
    .getAttribute('data-square');
  const from = await page.getByRole('gridcell', { selected: true }).getAttribute('data-square');
  await page.getByRole('textbox', { name: 'Type a move' }).fill(`${from ?? ''}-${target ?? ''}`);
  await page.keyboard.press('Enter');
  await expect(status(page)).toHaveAttribute('data-tone', 'refusal');
  await expect(movable).toHaveCount(count);
  await expect(page.getByText(/^Solved 0 of/)).toBeVisible();
});
