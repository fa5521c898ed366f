// Opens a saved page with no network, and prints the stack that is drawn in the middle of its third row.
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../browser/support/browser.mjs';
import { expect, Viewer } from '../browser/support/viewer.mjs';

const [path, expectedName] = process.argv.slice(2);
const browser = await launchChromium();
try {
  const page = await browser.newPage({ offline: true });
  const requests = [];
  page.on('request', (request) => request.url().startsWith('http') && requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  const viewer = new Viewer(page);
  await viewer.hoverBox(expectedName, 0.5, 2);
  expect((await viewer.colorsAt(0.5, 2)).map(([, , , alpha]) => alpha)).toContain(255);
  expect(requests).toEqual([]);
  console.log((await viewer.card.locator('.stack .name').allTextContents()).join(';'));
} finally {
  await browser.close();
}
