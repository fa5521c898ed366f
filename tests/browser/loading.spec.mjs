import { gzipSync } from 'node:zlib';
import { file, fixture, shop, slowerShop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

test('the empty page says how to make a profile, and its example opens', async ({ viewer, page }) => {
  await expect(page.getByText('python -m cProfile -o app.prof app.py')).toBeVisible();
  await viewer.outcomeOf(() => page.getByRole('link', { name: 'Open an example' }).click());
  await expect(viewer.details).toContainText('checksum');
  await expect(page).toHaveTitle('example.profrec · Truestack');
});

test('the engine warms up while the page waits, and nothing of that shows', async ({ viewer, page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.type === 'warmUp') {
        this.addEventListener('message', ({ data }) => Object.assign(window, { warmUp: data }), { once: true });
      }
      postMessage.call(this, message);
    };
  });
  await page.reload();
  await page.waitForFunction(() => window.warmUp);
  expect(await page.evaluate(() => window.warmUp)).toMatchObject({ type: 'done', result: { finished: true } });
  await expect(page.getByRole('link', { name: 'Open an example' })).toBeVisible();
  await viewer.open(file('one.folded', 'main;work 3\n'));
  await viewer.show('Functions');
  await expect(viewer.names).toHaveText(['work', 'main']);
});

test('a picked file is on the canvas by the time profile-load fires', async ({ viewer, page }) => {
  await page.evaluate(() => {
    document.addEventListener('profile-load', ({ target }) => {
      window.opacity = target.shadowRoot.querySelector('canvas').getContext('2d').getImageData(200, 5, 1, 1).data[3];
    });
  });
  await viewer.outcomeOf(() => page.locator('input[type="file"]').setInputFiles(fixture('writers/cprofile-3.11.prof')));
  expect(await page.evaluate(() => window.opacity)).toBe(255);
  await expect(viewer.status).toContainText('1.71 s');
});

test('every kind of file opens, one after another', async ({ viewer }) => {
  for (const [path, hottest] of [
    ['writers/cprofile-2.7.prof', 'fib'],
    ['writers/austin.txt', 'Money.__init__'],
    ['writers/py-spy.folded', '_iterencode_dict'],
    ['writers/pyinstrument.pyisession', 'sleep'],
    ['awkward/utf16.json', 'load'],
    ['awkward/gzipped.json.gz', 'load'],
    ['awkward/very-deep.folded.gz', 'leaf'],
    ['large/sympy.prof.gz', 'isinstance'],
  ]) {
    await viewer.open(fixture(path));
    await expect(viewer.details.locator('.entries')).toContainText(hottest);
  }
});

test('a link loads its profile, and a dead link says what failed', async ({ viewer, page, server }) => {
  await page.goto(`${server.url}/?again#src=fixtures/awkward/two-roots.prof`);
  await expect(viewer.status).toContainText('4.00 s');
  await page.goto(`${server.url}/?again#src=missing.prof`);
  await expect(page.getByRole('alert')).toContainText(`${server.url}/missing.prof: HTTP 404`);
});

test('bad input names its cause, and the earlier profile stays', async ({ viewer, page }) => {
  await viewer.open(shop);
  for (const [bad, cause] of [
    [fixture('awkward/printed-stats.txt'), /-o /],
    [fixture('awkward/other.json'), /other\.json/],
    [file('nothing.prof', ''), /empty/],
  ]) {
    const outcome = await viewer.outcomeOf(() => viewer.drop(bad));
    expect(outcome).toEqual({ type: 'profile-error', detail: { message: expect.stringMatching(cause) } });
    await expect(page.getByRole('alert')).toContainText(cause);
  }
  await viewer.hoverBox('parse', 0.2, 3);
  await viewer.open(slowerShop);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('repaired damage and an empty profile are said in words', async ({ viewer }) => {
  await viewer.open(fixture('awkward/negative-weight.speedscope.json'));
  await expect(viewer.element.locator('.banner.warning')).toContainText(/negative/i);
  await viewer.open(fixture('awkward/empty.prof'));
  await expect(viewer.element.getByText('Nothing was measured here.')).toBeVisible();
});

test('a gzip file without its end keeps every line, and warns', async ({ viewer }) => {
  const lines = Array.from({ length: 40_000 }, (_, index) => `main;step${index % 7} 1\n`).join('');
  await viewer.open(file('cut.folded.gz', gzipSync(lines).subarray(0, -8)));
  await expect(viewer.element.locator('.banner.warning')).toContainText('gzip');
  await expect(viewer.status).toContainText('40,000 samples');
});

test('gzip files that were joined open whole, and warn if one was cut', async ({ viewer }) => {
  const lines = (name) => Array.from({ length: 40_000 }, (_, index) => `main;${name}${index % 7} 1\n`).join('');
  // Stored as it is, this comment looks like the start of a member.
  const lookalike = gzipSync(Buffer.from('# \x1f\x8b\x08\nmain;stored 1\n', 'latin1'), { level: 0 });
  await viewer.open(file('joined.gz', Buffer.concat([gzipSync(lines('a')), lookalike, gzipSync(lines('b'))])));
  await expect(viewer.status).toContainText('80,001 samples');
  await expect(viewer.element.locator('.banner.warning')).toHaveCount(0);
  await viewer.open(file('cut.gz', Buffer.concat([gzipSync(lines('a')).subarray(0, -8), gzipSync(lines('b'))])));
  await expect(viewer.element.locator('.banner.warning')).toContainText('gzip');
});

test('a gzip bomb is refused, and the page goes on', async ({ viewer }) => {
  const { type, detail } = await viewer.outcomeOf(() =>
    viewer.drop(file('bomb.gz', gzipSync(Buffer.alloc(400 << 20, '\n'), { level: 4 }))),
  );
  expect(type).toBe('profile-error');
  expect(detail.message).toContain('bomb.gz');
  await viewer.open(shop);
});

test('a slow load shows progress and can be cancelled', async ({ viewer, page, server }) => {
  server.routes.set('/endless.folded', (_, response) => {
    const timer = setInterval(() => response.write('main;work 1\n'.repeat(500)), 20);
    response.on('close', () => clearInterval(timer));
  });
  await viewer.open(shop);
  const load = viewer.element.evaluate((element) => element.load('endless.folded').catch((error) => error.name));
  await expect(viewer.element.locator('.sheet')).toContainText(/Reading endless\.folded\s+[\d.]+ KiB/);
  await viewer.button('Cancel').click();
  expect(await load).toBe('AbortError');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await viewer.hoverBox('parse', 0.2, 3);
});

test('names full of markup stay text in every view', async ({ viewer, page }) => {
  const markup = '</script><img src=x onerror=document.title=1>';
  await viewer.open(fixture('awkward/markup-names.speedscope.json'));
  await viewer.clickBox(markup, 0.5, 1);
  await expect(viewer.crumbs().last()).toHaveText(markup);
  await viewer.press('f');
  await expect(viewer.chips).toContainText([markup]);
  for (const view of ['Call tree', 'Functions']) {
    await viewer.show(view);
    await expect(viewer.row(markup)).toHaveCount(1);
  }
  await expect(page.locator('.frame img')).toHaveCount(0);
  await expect(page).toHaveTitle(/^markup-names/);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('the site works offline after one visit', async ({ viewer, page, server }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await server.close();
    await page.reload();
    await viewer.outcomeOf(() => page.getByRole('link', { name: 'Open an example' }).click());
    await viewer.show('Source');
    await expect(viewer.element.locator('.hljs-keyword').first()).toBeVisible();
  });
});
