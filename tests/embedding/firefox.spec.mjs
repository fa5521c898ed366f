// The main flow in the system's Firefox. Playwright can drive only its own build, so Puppeteer does, over WebDriver BiDi.
import puppeteer from 'puppeteer-core';
import { findProgram, playwright } from '../browser/support/browser.mjs';
import { shop } from '../browser/support/profiles.mjs';
import { STRICT_POLICY, serve, siteDirectory } from '../browser/support/server.mjs';
import { Project } from './support/project.mjs';

const { expect, test } = playwright;
const ROW_HEIGHT = 21;

let browser;
let server;
let page;
let faults;

// One Firefox serves them all, since it is slow to start.
test.describe.configure({ mode: 'default' });

test.beforeAll(async () => {
  const executablePath = process.env.FIREFOX || findProgram('firefox-esr', 'firefox');
  if (!executablePath) throw new Error('Firefox is not on PATH. Install it, or set FIREFOX to its path.');
  server = await serve({ mounts: { '/': siteDirectory }, headers: { 'content-security-policy': STRICT_POLICY } });
  // Whatever Firefox would ask of the internet for itself ends at the test's server.
  const extraPrefsFirefox = { 'network.proxy.type': 1, 'network.proxy.failover_direct': false };
  for (const scheme of ['http', 'ssl']) {
    extraPrefsFirefox[`network.proxy.${scheme}`] = '127.0.0.1';
    extraPrefsFirefox[`network.proxy.${scheme}_port`] = Number(new URL(server.url).port);
  }
  const defaultViewport = { width: 1280, height: 800 };
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox,
    defaultViewport,
    timeout: 0,
  });
});

test.afterAll(async () => {
  await browser?.close();
  await server?.close();
});

test.beforeEach(async () => {
  faults = [];
  page = await browser.newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => {
    if (/^http/.test(request.url()) && new URL(request.url()).origin !== server.url) faults.push(request.url());
  });
});

test.afterEach(() => expect(faults).toEqual([]));

function textsOf(selector) {
  return page.evaluate((selector) => {
    const found = document.querySelector('profile-viewer')?.shadowRoot?.querySelectorAll(selector) ?? [];
    return [...found].map(({ textContent }) => textContent.trim());
  }, selector);
}

/** Points at a box of the flame graph until its card shows `stack`. Returns the point, which must be painted. */
async function hover(fraction, row, stack) {
  const canvas = await page.waitForSelector('profile-viewer >>> truestack-flame-graph canvas');
  const top = (row + 0.5) * ROW_HEIGHT;
  let point;
  await expect(async () => {
    const { x, y, width } = await canvas.boundingBox();
    point = [x + fraction * width, y + top];
    await page.mouse.move(point[0], point[1] + 1);
    await page.mouse.move(...point);
    expect(await textsOf('.card .stack .name')).toEqual(stack);
  }).toPass({ timeout: 20_000 });
  const alphaAt = (canvas, fraction, top) =>
    canvas.getContext('2d').getImageData(fraction * canvas.width, top, 1, 1).data[3];
  expect(await canvas.evaluate(alphaAt, fraction, top)).toBe(255);
  return point;
}

test('in Firefox, a chosen file is drawn, and answers hover, zoom, keys and search', async () => {
  const project = new Project();
  project.write(shop.name, shop.buffer);
  project.run('head -c 100 shop.json | gzip > shop.json.gz; tail -c +101 shop.json | gzip >> shop.json.gz');
  await page.goto(server.url);
  await (await page.$('input[type="file"]')).uploadFile(project.path('shop.json.gz'));
  await hover(0.2, 3, ['main', 'load', 'parse']);
  await expect.poll(async () => (await textsOf('.card'))[0]).toMatch(/Heaviest paths.*load.*report/s);
  await page.mouse.click(...(await hover(0.5, 2, ['main', 'report'])));
  await expect.poll(() => textsOf('.breadcrumb button')).toEqual(['All', 'main', 'report']);
  await hover(0.9, 3, ['main', 'report', 'parse']);
  await page.keyboard.press('5');
  await expect.poll(async () => (await textsOf('[role="rowgroup"] .name'))[0]).toBe('parse');
  await page.keyboard.type('/json');
  await expect.poll(() => textsOf('[role="rowgroup"] .name')).toEqual(['encode', 'dumps']);
});

test('in Firefox, a saved page opens from disk and shows its source', async () => {
  const project = new Project();
  project.run('profcli convert app.profrec -o report.html');
  await page.goto(project.fileUrl('report.html'));
  await hover(0.02, 1, ['<module>']);
  await page.keyboard.press('7');
  await expect.poll(() => textsOf('[aria-selected="true"] .hljs-title')).toEqual(['checksum']);
});
