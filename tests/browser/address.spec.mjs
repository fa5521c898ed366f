import { shop, slowerShop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

test('the address holds the view, through a reload, Back and Forward', async ({ viewer, page, server }) => {
  server.routes.set('/shop.json', shop.buffer);
  await viewer.outcomeOf(() => page.goto(`${server.url}/#src=shop.json`));
  await viewer.clickBox('report', 0.5, 2);
  await expect(page).toHaveURL(/zoom=/);
  await viewer.press('o');
  await viewer.searchBox.fill('parse');
  await expect(page).toHaveURL(/#src=shop\.json&only-mine=1&search=parse/);
  await page.reload();
  await expect(viewer.crumbs()).toHaveText(['All', 'main', 'report']);
  await expect(viewer.searchBox).toHaveValue('parse');
  await expect(viewer.chips).toHaveText(['Only my code']);
  await page.goBack();
  await expect(viewer.chips).toHaveCount(0);
  await page.goBack();
  await expect(viewer.crumbs()).toHaveText(['All']);
  await page.goForward();
  await expect(viewer.crumbs()).toHaveText(['All', 'main', 'report']);
});

test("one profile's filters never apply to another", async ({ viewer, page }) => {
  await viewer.open(shop);
  await viewer.clickBox('report', 0.5, 2);
  await viewer.press('f', '5');
  await expect(page).toHaveURL(/view=functions&focus=/);
  await page.reload();
  await viewer.open(slowerShop);
  await expect(viewer.rows).toHaveCount(9);
  await expect(viewer.chips).toHaveCount(0);
});

test('an address full of nonsense still opens its profile', async ({ viewer, page, server }) => {
  await page.goto(`${server.url}/#src=example.profrec&view=pie&metric=gpu&threads=99&zoom=%&range=9_1&sort=selfChange`);
  await expect(viewer.crumbs()).toHaveText(['All']);
  await expect(viewer.details).toContainText('checksum');
});
