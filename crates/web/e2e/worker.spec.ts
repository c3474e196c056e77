import { button, expect, moves, startGame, status, tap, test } from './fixtures';

test('a long search is ended with its worker, and the next one gets another', async ({ page }) => {
  // In no book, and with a clock that gives the computer most of a minute.
  await startGame(page, 'game=checkers&fen=B:W21-31:B1-11', 'Max', '15+10');
  const started = page.waitForEvent('worker');
  await tap(page, 'f6', 'g5');
  const ended = (await started).waitForEvent('close');

  await button(page, 'Undo').click();
  await ended;
  await button(page, 'Hint').click();
  await expect(status(page)).toContainText('Try ');
  await expect(moves(page)).toHaveText(['11-16']);
});
