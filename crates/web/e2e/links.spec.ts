import { button, expect, expectOn, moves, savedBy, startGame, tap, test } from './fixtures';

test('a game and a position travel as links', async ({ page }) => {
  await startGame(
    page,
    'game=ugolki&rules=diagonal&fen=W:Wa1,b1,c1,a2,b2,c2,a3,b3,c3:Bf6,g6,h6,f7,g7,h7,f8,g8,h8',
    'A friend',
  );
  await tap(page, 'c3', 'd4', 'f6', 'f5');
  await button(page, 'Share').click();
  const game = await page.getByRole('textbox', { name: 'Link to the game' }).inputValue();
  const position = await page.getByRole('textbox', { name: 'Link to the position' }).inputValue();
  expect(await savedBy(button(page, 'Save PDN'))).toContain('1. c3-d4 f6-f5');

  await page.goto(position);
  await expect(page).toHaveTitle(/^Analysis/);
  await expectOn(page, 'd4', 'white man');
  await page.goto(game.replace(/#.*analysis/, '#/new'));
  await button(page, 'Play').click();
  await expect(moves(page)).toHaveText(['c3-d4', 'f6-f5']);

  for (const address of [position, game]) {
    const { hash } = new URL(address);
    // In the page, since there are so many places to cut.
    const opened = await page.evaluate(async (whole) => {
      const wrongly: string[] = [];
      for (let end = whole.length - 1; end > '#/'.length; end -= end > 40 ? 5 : 1) {
        history.replaceState(history.state, '', whole.slice(0, end));
        dispatchEvent(new HashChangeEvent('hashchange'));
        await new Promise((resume) => setTimeout(resume));
        const alert = document.querySelector('.problem')?.textContent ?? '';
        const isTold = location.hash.length === end && alert.includes('damaged or cut short');
        if (!isTold) wrongly.push(whole.slice(0, end));
      }
      return wrongly;
    }, hash);
    expect(opened).toEqual([]);
  }
  await page.goto(`${position.replaceAll(',', '%2C')}.`);
  await expectOn(page, 'd4', 'white man');
});

test('the links of the first release open', async ({ page }) => {
  await page.goto('#/editor?ply=1&size=16&pdn=MS4gMTEtMTUgMjItMTggKg');
  await expectOn(page, 'e5', 'black man');
  await expectOn(page, 'c3', 'white man');
  await page.goto('#/editor?game=checkers&fen=B:W18,K27:B12');
  await expectOn(page, 'f2', 'white king');
});

test('a bad link says what is wrong, as text', async ({ page }) => {
  const causes = {
    '#/nowhere': 'There is no such page.',
    '#/play?id=absent': 'not stored in this browser',
    '#/new?game=<i>chess</i>': 'The link is for “<i>chess</i>”',
    '#/new?game=checkers&fen=B:W33:B1': 'There is no square "33"',
    '#/editor?game=ugolki&rules=flying&fen=x': 'There is no rule option "flying"',
    '#/analysis?game=checkers&fe': 'damaged or cut short',
    '#/analysis?game=ugolki&rules=diagonal': 'damaged or cut short',
    '#/analysis?ply=4&si': 'damaged or cut short',
    '#/analysis?ply=4': 'damaged or cut short',
    '#/editor?size=3&pdn=%%%': 'damaged or cut short',
    '#/new?ply=9&size=16&pdn=MS4gMTEtMTUgMjItMTggKg': 'The game has no such move.',
  };
  for (const [address, cause] of Object.entries(causes)) {
    await page.goto(address);
    await expect(page.getByRole('alert')).toContainText(cause);
  }
});
