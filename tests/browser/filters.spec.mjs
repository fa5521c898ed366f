import { shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

test.beforeEach(({ viewer }) => viewer.open(shop));

test('search counts nested matches once, fades the rest, and steps through the matches', async ({ viewer }) => {
  const result = viewer.element.locator('.matches');
  await viewer.press('/');
  await viewer.page.keyboard.type('json/');
  await expect(result).toHaveText('20.0% · 2 functions');
  await expect.poll(async () => (await viewer.colorsAt(0.2, 3))[0][3]).toBeLessThan(100);
  await expect.poll(async () => (await viewer.colorsAt(0.5, 3))[0][3]).toBe(255);
  await viewer.press('Enter');
  await expect(result).toHaveText('20.0% · 1 of 2');
  await viewer.press('Escape', 'N');
  await expect(result).toHaveText('20.0% · 2 of 2');
  await expect(viewer.details.locator('.title')).toContainText(/dumps|encode/);
});

test('a regular expression searches, and a broken one leaves the view alone', async ({ viewer }) => {
  await viewer.press('5', '.');
  await viewer.searchBox.fill('^(load|walk)$');
  await expect(viewer.names).toHaveText(['walk', 'load']);
  await viewer.searchBox.fill('(load');
  await expect(viewer.searchBox).toHaveAttribute('aria-invalid', 'true');
  await expect(viewer.rows).toHaveCount(9);
});

test('only my code folds libraries, loses no time, and expands again', async ({ viewer }) => {
  await viewer.button('Only my code').click();
  await expect.poll(async () => (await viewer.colorsAt(0.5, 4))[0][3]).toBe(0);
  await viewer.hoverBox('dumps', 0.5, 3);
  await expect(viewer.figure('Self')).toHaveText('4.00 s');
  await expect(viewer.status.locator('.total')).toContainText('20.0 s');
  await viewer.page.mouse.dblclick(...(await viewer.pointAt(0.5, 3)));
  await expect(viewer.chips).toHaveText(['Only my code', 'Expanded: dumps']);
  await viewer.hoverBox('encode', 0.5, 4);
});

test('focus, hide and collapsed recursion are chips that can be removed', async ({ viewer }) => {
  await viewer.show('Call tree');
  await viewer.row('load').click();
  await viewer.press('h');
  await expect(viewer.chips).toHaveText(['Hidden: load']);
  await expect(viewer.names).toHaveText(['main', 'parse', 'report', 'walk', 'serve']);
  await viewer.row('walk').click();
  await viewer.press('f');
  await expect(viewer.status.locator('.total')).toContainText('1.00 s');
  await viewer.press('*');
  await expect(viewer.row('walk')).toHaveCount(3);
  await viewer.press('r');
  await expect(viewer.row('walk')).toHaveCount(1);
  await expect(viewer.chips).toHaveText(['Recursion collapsed', 'Focus: walk', 'Hidden: load']);
  await viewer.chips.nth(1).click();
  await expect(viewer.status.locator('.total')).toContainText('20.0 s');
  await viewer.press('Backspace', 'Backspace');
  await expect(viewer.chips).toHaveCount(0);
});
