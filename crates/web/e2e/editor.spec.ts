import { button, drag, expect, expectOn, link, moves, pick, status, tap, test } from './fixtures';

test('a position is set up, kept over a reload, and played', async ({ page }) => {
  await page.goto('#/editor');
  await button(page, 'Clear').click();
  await tap(page, 'b8', 'b7');
  await expect(page.getByText('b7 is a light square')).toBeVisible();
  await expect(status(page)).toContainText('on its crowning row');
  await expect(button(page, 'Play from here')).toBeDisabled();

  await drag(page, 'b8', 'd4');
  await pick(page, 'black king');
  await tap(page, 'c3', 'h8', 'h8', 'd4');
  await button(page, 'Undo').click();
  await page.reload();
  await expect(page.getByLabel('FEN')).toHaveValue('B:W18:BK22');

  await link(page, 'Play from here').click();
  await button(page, 'Play').click();
  await tap(page, 'c3', 'e5');
  await expect(moves(page)).toHaveText(['22x15']);
  await expect(status(page)).toContainText('Black wins: White has no pieces left.');
});

test('a pasted FEN is checked, and the home decides the armies', async ({ page }) => {
  await page.goto('#/editor');
  await page.getByLabel('FEN').fill('B:W18,18:B1');
  await expect(page.getByText('Square 18 is used twice.')).toBeVisible();
  await page.getByLabel('FEN').fill(' "w:wk18:b1-3." ');
  await expectOn(page, 'd4', 'white king');

  await pick(page, 'Ugolki');
  await page.getByText('Rule options').click();
  await pick(page, '2×2');
  await expect(page.getByLabel('FEN')).toHaveValue('W:Wa1,b1,a2,b2:Bg7,h7,g8,h8');
  await tap(page, 'd4');
  await expect(status(page)).toContainText('White has 5 men, and needs 4');
});

test('each game keeps its draft, and a draft keeps its counters', async ({ page }) => {
  const fen = 'B:WK18:BK1:H31:F52';
  await page.goto(`#/editor?game=checkers&rules=repetitions=2&fen=${fen}`);
  await pick(page, 'Ugolki');
  await page.getByLabel('FEN').fill(`${await page.getByLabel('FEN').inputValue()}:F12`);
  await page.getByText('Rule options').click();
  await page.getByRole('switch', { name: 'Diagonals' }).check();
  await expect(page.getByLabel('FEN')).toHaveValue(/:F12$/);

  await page.reload();
  await pick(page, 'Checkers');
  await expect(page.getByLabel('FEN')).toHaveValue(fen);
  await expect(link(page, 'Play from here')).toHaveAttribute('href', /repetitions%3D2/);
  await pick(page, 'Ugolki');
  await expect(link(page, 'Play from here')).toHaveAttribute('href', /diagonal.*:F12$/);
});
