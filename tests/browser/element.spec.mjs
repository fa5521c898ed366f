import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { shop, slowerShop } from './support/profiles.mjs';
import { siteDirectory } from './support/server.mjs';
import { test as base, expect, Viewer } from './support/viewer.mjs';

const test = base.extend({
  /** Opens a page of someone else's with this body, and returns its first viewer. */
  async host({ page, server }, use) {
    server.routes.set('/shop.json', shop.buffer).set('/slower.json', slowerShop.buffer);
    await use(async (body, styles = '') => {
      server.routes.set('/host.css', `.tall { height: 3000px } ${styles}`).set(
        '/host.html',
        `<!doctype html><title>Host</title><meta name="viewport" content="width=device-width">
        <link rel="stylesheet" href="host.css"><script type="module" src="profile-viewer.js"></script>${body}`,
      );
      await page.goto(`${server.url}/host.html`);
      return new Viewer(page, page.locator('profile-viewer').first());
    });
  },
});

test('attributes choose what is shown, at first and later', async ({ host }) => {
  const viewer = await host(
    '<profile-viewer src="shop.json" view="functions" thread="MainThread" focus="report" search="app.py"></profile-viewer>',
  );
  await expect(viewer.chips).toHaveText(['Thread: MainThread', 'Focus: report']);
  await expect(await viewer.cell(viewer.row('parse'), 'Self')).toContainText('2.00 s');
  await expect(viewer.row('encode')).toHaveCount(0);
  await viewer.element.evaluate((element) => {
    element.removeAttribute('focus');
    element.setAttribute('thread', '1');
    element.search = null;
  });
  await expect(viewer.names).toHaveText(['Queue.get', 'serve']);
  await viewer.element.evaluate((element) =>
    Object.assign(element, { src: 'slower.json', baseline: 'shop.json', thread: null }),
  );
  await expect(await viewer.cell(viewer.row('encode'), 'Self change')).toHaveText('+8.00 s');
});

test('metric, theme, compact and CSS properties change its look', async ({ host }) => {
  const viewer = await host(
    '<profile-viewer src="example.profrec" metric="cpu" theme="dark" compact></profile-viewer>',
    'profile-viewer { --profile-viewer-background: rgb(1 2 3); height: 250px }',
  );
  await expect(viewer.button('CPU')).toHaveAttribute('aria-pressed', 'true');
  await expect(viewer.element.locator('.frame')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
  await expect(viewer.element.locator('.frame')).toHaveCSS('color-scheme', 'dark');
  await expect(viewer.element.locator('.frame')).toHaveCSS('height', '250px');
  await expect(viewer.details).toHaveCount(0);
  await viewer.element.getByRole('combobox').selectOption('Functions');
  await expect(viewer.names.first()).toHaveText('checksum');
});

test('load() takes files, blobs, bytes and URLs, and the last call wins', async ({ host }) => {
  const viewer = await host('<profile-viewer></profile-viewer>');
  const names = await viewer.element.evaluate(async (element) => {
    const bytes = await (await fetch('shop.json')).arrayBuffer();
    const inputs = [
      new File([bytes], 'a.json'),
      new Blob([bytes]),
      bytes,
      new Uint8Array(bytes),
      'shop.json',
      new URL('shop.json', location),
    ];
    const names = [];
    for (const input of inputs) names.push((await element.load(input)).files[0].name);
    const results = await Promise.allSettled([element.load('shop.json'), element.load('slower.json')]);
    return [
      ...names,
      results[0].reason.name,
      element.summary.files[0].name,
      await element.load(42).catch(({ name }) => name),
    ];
  });
  expect(names).toEqual([
    'a.json',
    'profile',
    'profile',
    'profile',
    'shop.json',
    'shop.json',
    'AbortError',
    'slower.json',
    'TypeError',
  ]);
  const folded = await viewer.element.evaluate(async (element) => (await element.export('folded')).text());
  expect(folded).toContain('audit (/srv/shop/app.py:30) 3000000000');
});

test('a selection is an event, and the keys, title and address of the host are untouched', async ({
  host,
  page,
  server,
}) => {
  const viewer = await host('<input aria-label="Site search"><profile-viewer src="shop.json"></profile-viewer>');
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener('keydown', ({ key }) => window.heard.push(key));
    document.addEventListener('profile-select', ({ detail }) => window.heard.push(detail));
  });
  await viewer.hoverBox('report', 0.5, 2);
  await viewer.press('o');
  await viewer.clickBox('report', 0.5, 2);
  await viewer.press('r');
  await expect(viewer.chips).toHaveText(['Recursion collapsed']);
  const selection = {
    name: 'report',
    file: '/srv/shop/app.py',
    line: 20,
    self: 0,
    total: 6,
    calls: null,
    unit: 'seconds',
  };
  await expect.poll(() => page.evaluate(() => window.heard)).toEqual(['o', selection]);
  await expect(page).toHaveTitle('Host');
  await expect(page).toHaveURL(`${server.url}/host.html`);
});

test('the wheel scrolls the page until the reader clicks in', async ({ host, page }) => {
  const viewer = await host(
    '<profile-viewer src="fixtures/large/sympy.prof.gz" view="functions"></profile-viewer><div class="tall"></div>',
  );
  const tableScroll = () => viewer.element.getByRole('grid').evaluate((grid) => grid.scrollTop);
  await viewer.rows.nth(8).hover();
  await page.mouse.wheel(0, 60);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(60);
  expect(await tableScroll()).toBe(0);
  await viewer.rows.nth(8).click();
  await expect(async () => {
    await page.mouse.wheel(0, 20);
    expect(await tableScroll()).toBeGreaterThan(0);
  }).toPass();
});

test("it follows the host's own dark switch and its size", async ({ host, page }) => {
  const viewer = await host(
    '<profile-viewer src="shop.json"></profile-viewer>',
    'body.night { background: #111; width: 500px }',
  );
  await viewer.hoverBox('serve', 0.9, 1);
  await page.evaluate(() => document.body.classList.add('night'));
  await expect.poll(async () => (await viewer.colorsAt(0.5, 0))[0][1]).toBeLessThan(90);
  await expect
    .poll(() =>
      viewer
        .graph()
        .locator('canvas')
        .evaluate(({ width }) => width),
    )
    .toBeLessThan(500);
});

test('viewers load when scrolled to, share one engine file, and free their workers', async ({ host, page, server }) => {
  const first = await host(
    '<profile-viewer src="shop.json"></profile-viewer><div class="tall"></div><profile-viewer src="slower.json"></profile-viewer>',
  );
  await first.show('Functions');
  expect(server.requests).not.toContain('/slower.json');
  const second = new Viewer(page, page.locator('profile-viewer').last());
  await second.element.scrollIntoViewIfNeeded();
  await expect(second.status).toContainText('30.0 s');
  expect(server.requests.filter((path) => path === '/engine.wasm')).toHaveLength(1);
  expect(page.workers()).toHaveLength(2);
  const removed = await first.element.elementHandle();
  await removed.evaluate((element) => element.remove());
  await expect.poll(() => page.workers().length).toBe(1);
  await removed.evaluate((element) => {
    document.body.prepend(element);
    element.scrollIntoView();
  });
  await expect(first.names.first()).toHaveText('parse');
});

test('a missing engine is an error that says what to serve', async ({ host, server, page }) => {
  server.routes.set('/engine.wasm', (_, response) => response.writeHead(404).end());
  await host('<profile-viewer src="shop.json"></profile-viewer>');
  await expect(page.getByRole('alert')).toContainText('engine.wasm (HTTP 404). Serve it beside profile-viewer.js');
});

test('the first picture takes at most 300 KB, gzipped', async ({ host, server }) => {
  const viewer = await host('<profile-viewer src="shop.json"></profile-viewer>');
  await viewer.hoverBox('serve', 0.9, 1);
  const fetched = server.requests.filter((path) => /\.(js|wasm)$/.test(path)).sort();
  expect(fetched).toEqual(['/engine.wasm', '/profile-viewer.js', '/worker.js']);
  const sizes = fetched.map((path) => gzipSync(readFileSync(join(siteDirectory, path))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(300_000);
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test('at 360 px, a tap opens the card and nothing spills over the edge', async ({ host, page }) => {
    const viewer = await host('<profile-viewer src="shop.json"></profile-viewer>');
    await expect(viewer.status).toContainText('20.0 s');
    await page.touchscreen.tap(...(await viewer.pointAt(0.5, 2)));
    await expect(viewer.card.locator('.stack .name')).toHaveText(['main', 'report']);
    await expect(viewer.card).toBeInViewport({ ratio: 1 });
    await viewer.button('Zoom').tap();
    await expect(viewer.crumbs()).toHaveText(['All', 'main', 'report']);
    for (const control of await viewer.element.locator('.bars :is(button, select, input):visible').all()) {
      await expect(control).toBeInViewport({ ratio: 1 });
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
