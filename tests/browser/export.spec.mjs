import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { file, recording, shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

async function save(viewer, click) {
  const waiting = viewer.page.waitForEvent('download');
  await click();
  const download = await waiting;
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}

async function exportAs(viewer, ending) {
  await viewer.button('Export').click();
  return save(viewer, () => viewer.element.locator('#export button', { hasText: ending }).click());
}

test('every export that is a profile opens again with the same total', async ({ viewer }) => {
  await viewer.open(shop);
  for (const ending of ['.profrec', '.speedscope.json', '.pstats', '.html']) {
    const exported = await exportAs(viewer, ending);
    expect(exported.name).toBe(`shop${ending}`);
    await viewer.open(exported);
    await expect(viewer.status.locator('.total')).toContainText('20.0 s');
  }
});

test('folded text and the SVG follow the filters', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.clickBox('load', 0.2, 2);
  await viewer.press('f');
  await expect(viewer.chips).toHaveCount(1);
  const folded = String((await exportAs(viewer, '.folded')).buffer);
  expect(folded).toMatch(/^[^\n]*load \(\/srv\/shop\/app\.py:10\);parse \(\/srv\/shop\/app\.py:1\) 8000000000\n$/);
  const svg = String((await exportAs(viewer, '.svg')).buffer);
  expect(svg).toMatch(/<svg.*parse/s);
  expect(svg).not.toContain('encode');
});

test('Share writes a page that needs no network, and that can share itself', async ({
  viewer,
  page,
  server,
}, testInfo) => {
  await viewer.open(recording());
  expect(server.requests).not.toContain('/standalone.js');
  await viewer.button('CPU').click();
  for (const name of ['first.html', 'second.html']) {
    const waiting = page.waitForEvent('download');
    await viewer.button('Share').click();
    await (await waiting).saveAs(testInfo.outputPath(name));
    await server.close();
    await page.goto(pathToFileURL(testInfo.outputPath(name)).href);
    await viewer.show('Source');
    await expect(viewer.selectedRow.locator('.hljs-title')).toHaveText('checksum');
    await expect(viewer.button('CPU')).toHaveAttribute('aria-pressed', 'true');
    await expect(page).toHaveURL(/#view=source/);
  }
});
