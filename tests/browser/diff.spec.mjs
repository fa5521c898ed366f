import { shop, slowerShop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

async function compare(viewer) {
  await viewer.open(shop, slowerShop);
  await expect(viewer.status.locator('.total')).toContainText('50.0 s');
  await viewer.outcomeOf(() => viewer.button('Compare them instead').click());
}

test('two files merge, and then compare in red and blue', async ({ viewer }) => {
  await compare(viewer);
  await expect(viewer.status.locator('.total')).toContainText(/30\.0 s.*\+10\.0 s/s);
  await viewer.hoverBox('report', 0.1, 2);
  await expect(viewer.figure('Total')).toHaveText('+8.00 s');
  const [[red, , blue]] = await viewer.colorsAt(0.1, 2);
  expect(red).toBeGreaterThan(blue + 30);
  await viewer.outcomeOf(() => viewer.button('Swap before and after').click());
  const [[swappedRed, , swappedBlue]] = await viewer.colorsAt(0.1, 2);
  expect(swappedBlue).toBeGreaterThan(swappedRed + 30);
  await viewer.outcomeOf(() => viewer.button('Merge instead').click());
  await expect(viewer.status.locator('.total')).toContainText('50.0 s');
});

test('the table puts the largest change first, marks new and gone, and compares shares', async ({ viewer }) => {
  await compare(viewer);
  await viewer.show('Functions');
  await expect(viewer.names.first()).toHaveText('encode');
  await expect(await viewer.cell(viewer.row('report'), 'Total change')).toHaveText('+8.00 s');
  await expect(viewer.row('audit').locator('.tag')).toHaveText('new');
  await expect(viewer.row('walk').locator('.tag')).toHaveText('gone');
  await viewer.button('Compare as shares').click();
  await expect(await viewer.cell(viewer.row('parse'), 'Self change')).toHaveText('−5.00 s');
});

test('a baseline is added to an open profile and removed, and the view stays', async ({ viewer, page }) => {
  await viewer.open(slowerShop);
  await viewer.show('Functions');
  const chooser = page.waitForEvent('filechooser');
  await viewer.button('Compare').click();
  await (await chooser).setFiles(shop);
  await expect(await viewer.cell(viewer.row('encode'), 'Self change')).toHaveText('+8.00 s');
  await viewer.outcomeOf(() => viewer.button('Stop comparing').click());
  await expect(await viewer.cell(viewer.row('encode'), 'Self')).toContainText('12.0 s');
});
