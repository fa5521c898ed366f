import { requireFromWeb } from './support/browser.mjs';
import { recording, shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

const { AxeBuilder } = requireFromWeb('@axe-core/playwright');

async function expectNoViolations(page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .withTags(['wcag2a', 'wcag2aa', 'wcag21aa'])
    .analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
  ).toEqual([]);
}

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds no fault in the ${colorScheme} theme`, async ({ viewer, page }) => {
    await page.emulateMedia({ colorScheme });
    await expectNoViolations(page);
    await page.setViewportSize({ width: 1280, height: 480 });
    await viewer.open(recording());
    await viewer.show('Timeline');
    await expect(viewer.details).toContainText('checksum');
    await expectNoViolations(page);
    await viewer.show('Call tree');
    await viewer.rows.first().click({ button: 'right' });
    await expect(viewer.card).toBeVisible();
    await expectNoViolations(page);
  });
}

test('? lists the keys, and the number keys reach every view', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.press('?');
  const help = viewer.element.getByRole('dialog', { name: 'Keys' });
  await expect(help).toContainText(/Only my code\s*o.*Share as one page\s*Shift\+S/s);
  await viewer.press('Escape');
  await expect(help).toBeHidden();
  const tabs = viewer.element.getByRole('tab');
  for (let index = 7; index >= 0; index--) {
    await viewer.press(String(index + 1));
    await expect(tabs.nth(index)).toHaveAttribute('aria-selected', 'true');
  }
});
