import { file, sampled, shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

test('a click zooms, and the breadcrumb leads back', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.clickBox('report', 0.5, 2);
  await expect(viewer.crumbs()).toHaveText(['All', 'main', 'report']);
  await viewer.hoverBox('dumps', 0.05, 3);
  await viewer.hoverBox('parse', 0.95, 3);
  await viewer.crumbs().first().click();
  await viewer.hoverBox('serve', 0.95, 1);
});

test('the wheel, a drag and keys pan and zoom', async ({ viewer, page }) => {
  await viewer.open(shop);
  await viewer.hoverBox('load', 0.01, 2);
  await page.keyboard.down('Control');
  for (let step = 0; step < 4; step++) await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await viewer.hoverBox('load', 0.99, 2);
  await page.mouse.wheel(9000, 0);
  await viewer.hoverBox('serve', 0.01, 1);
  await page.mouse.down();
  await page.mouse.move(...(await viewer.pointAt(0.99, 1)), { steps: 3 });
  await page.mouse.up();
  await viewer.hoverBox('main', 0.01, 1);
  await viewer.press('0', '+');
  await viewer.hoverBox('report', 0.75, 2);
  await viewer.press('Shift+ArrowRight', 'Shift+ArrowRight');
  await viewer.hoverBox('Queue.get', 0.75, 2);
});

test('arrow keys walk the graph with the card, and Enter zooms', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.press('ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowDown');
  await expect(viewer.card.locator('.stack .name')).toHaveText(['main', 'report', 'dumps']);
  await viewer.press('ArrowUp', 'Enter');
  await expect(viewer.crumbs()).toHaveText(['All', 'main', 'report']);
});

test('a deep graph scrolls to its last row', async ({ viewer }) => {
  const stack = Array.from({ length: 150 }, (_, depth) => `level${depth + 1}`).join(';');
  await viewer.open(sampled('deep.json', { main: { [stack]: 1 } }));
  await viewer.details.getByRole('button', { name: 'level150' }).click();
  await expect(viewer.graph().locator('.outline.selected')).toBeInViewport();
  await viewer
    .graph()
    .locator('.surface')
    .evaluate((surface) => surface.scrollTo(0, 70 * 21));
  await viewer.hoverBox('level71', 0.5, 1);
});

test('own code is warm, libraries are cool, and a function keeps its colour in another profile', async ({ viewer }) => {
  await viewer.open(shop);
  const [own] = await viewer.colorsAt(0.2, 3);
  const [library] = await viewer.colorsAt(0.5, 3);
  expect(own[0]).toBeGreaterThan(own[2]);
  expect(library[0]).toBeLessThan(Math.max(library[1], library[2]));
  await viewer.open(sampled('other.json', { main: { parse: 1 } }));
  expect((await viewer.colorsAt(0.5, 1))[0]).toEqual(own);
});

test('a narrow box keeps the telling part of its name', async ({ viewer, page }) => {
  await page.evaluate(() => {
    window.drawn = [];
    CanvasRenderingContext2D.prototype.fillText = (text) => window.drawn.push(text);
  });
  const narrow = ['<built-in method builtins.ord>', "<method 'join' of 'str' objects>", 'SomeLongClassName.parse'];
  await viewer.open(file('names.folded', `main 10\n${narrow.map((name) => `main;${name} 1\n`).join('')}`));
  expect(await page.evaluate(() => window.drawn)).toEqual(expect.arrayContaining(['ord', 'join', 'parse']));
});

test('the inverted graph starts from self time', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.show('Inverted');
  await viewer.hoverBox('parse', 0.2, 1);
  await expect(viewer.figure('Total')).toHaveText('10.0 s');
  await viewer.hoverBox('report', 0.45, 2);
  await expect(viewer.figure('Total')).toHaveText('2.00 s');
});

test('callers and callees are two graphs of the selected function', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.clickBox('report', 0.5, 2);
  await viewer.details.getByRole('button', { name: 'Callers', exact: true }).click();
  await viewer.hoverBox('main', 0.5, 1, 0);
  await viewer.hoverBox('dumps', 0.3, 1, 1);
  await viewer.hoverBox('parse', 0.9, 1, 1);
});

test('a graph switches between functions and lines', async ({ viewer }) => {
  await viewer.open(file('lines.folded', 'main (a.py:5);work (a.py:1) 3\nmain (a.py:6);work (a.py:1) 1\n'));
  await viewer.hoverBox('main', 0.9, 1);
  await expect(viewer.figure('Total')).toHaveText('4 samples');
  await viewer.button('Lines').click();
  await expect(async () => {
    await viewer.hoverBox('main', 0.9, 1);
    await expect(viewer.card.locator('.place.full')).toHaveText('a.py:6', { timeout: 300 });
  }).toPass();
  await expect(viewer.figure('Total')).toHaveText('1 sample');
});

test.describe(() => {
  test.use({ deviceScaleFactor: 2.5, colorScheme: 'dark' });

  test('the canvas has a pixel for each of the screen, and follows the theme', async ({ viewer }) => {
    await viewer.open(shop);
    const canvas = viewer.graph().locator('canvas');
    expect(await canvas.evaluate((element) => element.width / element.getBoundingClientRect().width)).toBeCloseTo(
      2.5,
      3,
    );
    const green = async () => (await viewer.colorsAt(0.5, 0))[0][1];
    expect(await green()).toBeLessThan(90);
    await viewer.press('T');
    await expect.poll(green).toBeGreaterThan(200);
  });
});
