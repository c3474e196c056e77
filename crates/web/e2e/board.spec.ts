import {
  PHONE,
  button,
  drag,
  expect,
  expectOn,
  moves,
  square,
  startGame,
  status,
  tap,
  test,
} from './fixtures';

const DOUBLE_CAPTURE = 'game=checkers&fen=W:W22,29:B1,11,18';

test('a capture is marked, enforced, and entered hop by hop', async ({ page }) => {
  await startGame(page, DOUBLE_CAPTURE, 'A friend');
  await expect(page.locator('.must-capture-ring')).toHaveCount(1);
  await tap(page, 'a1');
  await expect(status(page)).toContainText('A capture is compulsory: 22x15x8.');

  await tap(page, 'c3', 'e5');
  await expectOn(page, 'e5', 'white man');
  await expect(status(page)).toContainText('The capture goes on');
  await tap(page, 'g7');
  await expect(moves(page)).toHaveText(['22x15x8']);
  await expectOn(page, 'd4', 'empty');
});

test('an Ugolki chain may stop, go on, or be dragged to its end', async ({ page }) => {
  await startGame(page, 'game=ugolki&rules=home=2x2&fen=W:Wa1,a2,c4,h1:Bb3,d5,g8,h8', 'A friend');
  await expectOn(page, 'a1', 'white man, White’s home');
  await tap(page, 'c4', 'd3');
  await expect(status(page)).toContainText('never diagonally');

  await tap(page, 'a1', 'a3', 'c3');
  await button(page, 'Stop here').click();
  await expect(moves(page)).toHaveText(['a1-c3']);
  await button(page, 'Undo').click();
  await drag(page, 'a1', 'e5');
  await expect(moves(page)).toHaveText(['a1-e5']);
});

test('a game is played by keyboard, and spoken', async ({ page }) => {
  await startGame(page, DOUBLE_CAPTURE, 'A friend');
  const press = async (keys: string) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  const spoken = page.getByRole('log');
  await press('Tab Enter');
  await expect(spoken).toContainText('From 22 to: 15, 8.');
  await press('n Enter Backspace');
  await expectOn(page, 'c3', 'white man');
  await press('Space ArrowRight ArrowRight ArrowUp ArrowUp Enter p');
  await expect(spoken).toContainText('White played 22x15x8.');
  await expect(spoken).toContainText('White: 29, 8. Black: 1.');

  const field = page.getByRole('textbox', { name: 'Type a move' });
  await field.fill('<b>1-2');
  await field.press('Enter');
  await expect(page.getByRole('alert')).toContainText('<b>1');
  await field.fill('b8-a7');
  await field.press('Enter');
  await expect(moves(page)).toHaveText(['22x15x8', '1-5']);
});

test.describe('with motion', () => {
  test.use({ contextOptions: { reducedMotion: 'no-preference' } });

  test('a move travels along its route', async ({ page }) => {
    await startGame(page, DOUBLE_CAPTURE, 'A friend');
    await tap(page, 'c3');
    const stops = await square(page, 'g7').evaluate(async (cell: HTMLElement) => {
      cell.click();
      await Promise.resolve();
      const [travel] = document.querySelector('[data-piece="g7"]')?.getAnimations() ?? [];
      return (travel?.effect as KeyframeEffect).getKeyframes().map((it) => it.transform);
    });
    const landings = stops.filter((it) => String(it).endsWith('scale(1)'));
    expect(landings).toEqual(
      ['-400px, 400px', '-200px, 200px', '0px, 0px'].map((it) => `translate(${it}) scale(1)`),
    );
  });
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a finger drags a piece, and the page stays put', async ({ page, context }) => {
    await startGame(page, 'game=ugolki', 'A friend');
    const device = await context.newCDPSession(page);
    const touch = async (type: 'touchStart' | 'touchMove', name: string) => {
      const box = await square(page, name).boundingBox();
      const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
      await device.send('Input.dispatchTouchEvent', { type, touchPoints });
    };
    await touch('touchStart', 'c2');
    await touch('touchMove', 'c3');
    await touch('touchMove', 'c4');
    await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect(moves(page)).toHaveText(['c2-c4']);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });
});
