import { fixture, shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

const stripedPixels = (viewer) =>
  viewer
    .graph()
    .locator('canvas')
    .evaluate((canvas) => {
      // Along the top of a row there is no text, so a colour that differs from one neighbour and comes back is a stripe.
      let count = 0;
      for (let top = 1; top < canvas.height; top += 21) {
        const row = new Uint32Array(canvas.getContext('2d').getImageData(0, top, canvas.width, 1).data.buffer);
        count += row.filter(
          (color, x) =>
            color &&
            row[x + 1] &&
            color !== row[x + 1] &&
            [6, 12, 18].every((step) => row[x + step] === color && row[x + step + 1] === row[x + 1]),
        ).length;
      }
      return count;
    });

test('estimates are hatched, counted and can be hidden', async ({ viewer }) => {
  await viewer.open(fixture('large/sympy.prof.gz'));
  await expect(viewer.status.locator('.legend')).toContainText('Estimate');
  await expect(viewer.status.locator('.exact')).toHaveText(/\d\.\d% +exact/);
  const striped = await stripedPixels(viewer);
  expect(striped).toBeGreaterThan(200);
  await viewer.button('Hide estimates').click();
  await expect(viewer.chips).toHaveText(['Estimates hidden']);
  await viewer.show('Call tree');
  await expect(viewer.rows.first()).toBeVisible();
  await expect(viewer.rows.filter({ hasText: '≈' }).filter({ hasNot: viewer.page.locator('.remainder') })).toHaveCount(
    0,
  );
});

test('the card of an estimate gives its bounds and says why', async ({ viewer }) => {
  await viewer.open(fixture('large/sympy.prof.gz'));
  await viewer.show('Caller tree');
  await viewer.row('sympify').click();
  await viewer.press('*');
  await viewer.rows.filter({ hasText: 'estimate' }).first().hover();
  await expect(viewer.figure('Total')).toContainText('≈');
  await expect(viewer.figure('Bounds')).toContainText(/from .* to /);
  await expect(viewer.card.locator('.estimate')).toContainText(/call.*profcli record/s);
});

test('sampled stacks have no estimates', async ({ viewer }) => {
  await viewer.open(shop);
  await expect(viewer.status).not.toContainText('Estimate');
  await expect(viewer.button('Hide estimates')).toHaveCount(0);
  expect(await stripedPixels(viewer)).toBe(0);
});
