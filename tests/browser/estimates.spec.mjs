import { file, sampled, shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

async function isHatched(viewer, fraction, row) {
  return new Set((await viewer.colorsAt(fraction, row)).map(String)).size > 1;
}

/** Both callers reach both callees through `shared`, and a pstats file cannot say how they divide. */
async function openCallGraph(viewer) {
  const stacks = {
    'first;shared;read': 31,
    'first;shared;write': 17,
    'second;shared;read': 9,
    'second;shared;write': 23,
    alone: 20,
  };
  await viewer.open(sampled('true.json', { main: stacks }));
  const bytes = await viewer.element.evaluate(async (element) => [
    ...new Uint8Array(await (await element.export('pstats')).arrayBuffer()),
  ]);
  await viewer.open(file('graph.pstats', bytes));
}

test('estimates are hatched, counted and can be hidden', async ({ viewer }) => {
  await openCallGraph(viewer);
  await expect(viewer.status.locator('.legend')).toContainText('Estimate');
  await expect(viewer.status.locator('.exact')).toHaveText('20.0% exact');
  expect(await isHatched(viewer, 0.05, 2)).toBe(false);
  expect(await isHatched(viewer, 0.05, 3)).toBe(true);
  await viewer.button('Hide estimates').click();
  await expect(viewer.chips).toHaveText(['Estimates hidden']);
  await viewer.hoverBox('[estimated calls]', 0.05, 3);
  await expect(viewer.figure('Total')).toContainText('48.0 s');
});

test('the card of an estimate gives its bounds and says why', async ({ viewer }) => {
  await openCallGraph(viewer);
  await viewer.show('Call tree');
  await viewer.row('read').hover();
  await expect(viewer.figure('Total')).toContainText('≈');
  await expect(viewer.figure('Bounds')).toContainText('from 8.00 s to 40.0 s');
  await expect(viewer.card.locator('.estimate')).toContainText(/shared.*profcli record/s);
  await viewer.row('first').hover();
  await expect(viewer.figure('Total')).toHaveText('48.0 s');
  await expect(viewer.card.locator('.estimate')).toHaveCount(0);
});

test('sampled stacks have no estimates', async ({ viewer }) => {
  await viewer.open(shop);
  await expect(viewer.status.locator('.legend')).not.toContainText('Estimate');
  await expect(viewer.button('Hide estimates')).toHaveCount(0);
  expect(await isHatched(viewer, 0.2, 3)).toBe(false);
});
