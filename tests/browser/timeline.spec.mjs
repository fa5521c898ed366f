import { recording, shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

async function pointOf(locator, fraction, top = 15) {
  const { x, y } = await locator.boundingBox();
  return [x + fraction * (await locator.evaluate((element) => element.clientWidth)), y + top];
}

async function drag(locator, from, to) {
  const { mouse } = locator.page();
  await mouse.move(...(await pointOf(locator, from)));
  await mouse.down();
  await mouse.move(...(await pointOf(locator, to)), { steps: 3 });
  await mouse.up();
}

const tracksOf = (viewer) => viewer.element.locator('truestack-timeline .surface');

test('a dragged range narrows the other views', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.show('Timeline');
  await expect(viewer.element.locator('.track-name .name')).toHaveText(['MainThread', 'worker']);
  await drag(tracksOf(viewer), 10.5 / 15, 13.5 / 15);
  await expect(viewer.chips).toHaveText([/Range: 10\.5 s to 13\.5 s/]);
  await viewer.hoverBox('encode', 0.5, 4);
  await viewer.show('Functions');
  await expect(viewer.rows).toHaveCount(4);
  await viewer.chips.click();
  await expect(viewer.rows).toHaveCount(9);
});

test('the minimap zooms the tracks, and Enter selects what they show', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.show('Timeline');
  await expect.poll(() => viewer.element.locator('.strip canvas').getAttribute('width')).not.toBeNull();
  await drag(viewer.element.locator('.strip'), 10.5 / 15, 13.5 / 15);
  await expect(viewer.element.locator('.axis span').first()).toHaveText(/^1[01]\.\d s$/);
  await tracksOf(viewer).press('Enter');
  await expect(viewer.chips).toHaveText([/Range: 10\.5 s to 13\.5 s/]);
});

test('tracks show the state of each thread, and a name picks its thread', async ({ viewer, page }) => {
  await viewer.open(recording());
  await viewer.show('Timeline');
  await expect(viewer.element.locator('.track-name .name')).toHaveText(['MainThread', 'sender']);
  await expect(async () => {
    await page.mouse.move(...(await pointOf(tracksOf(viewer), 0.5, 46)));
    await page.mouse.move(...(await pointOf(tracksOf(viewer), 0.5, 45)));
    await expect(viewer.card.locator('.caption')).toHaveText(/sender at .*% waiting/, { timeout: 300 });
  }).toPass();
  const warmth = (top) =>
    viewer.element.locator('truestack-timeline .graph canvas').evaluate((canvas, top) => {
      const [red, , blue] = canvas.getContext('2d').getImageData(canvas.width / 2, top, 1, 1).data;
      return red - blue;
    }, top);
  expect(await warmth(20)).toBeGreaterThan(100);
  expect(await warmth(45)).toBeLessThan(0);
  await viewer.element.locator('.track-name', { hasText: 'sender' }).click();
  await expect(viewer.chips).toHaveText(['Thread: sender']);
});
