import { readFileSync } from 'node:fs';
import { STRICT_POLICY, siteDirectory } from '../browser/support/server.mjs';
import { Viewer } from '../browser/support/viewer.mjs';
import { expect, expectDrawn, expectOptionalParts, test } from './support/fixtures.mjs';
import { docsSection, packed } from './support/project.mjs';

const script = (folder) => `<!doctype html><script type="module" src="${folder}/profile-viewer.js"></script>`;

function documentedPolicy(row) {
  const rows = docsSection('Another origin, and Content-Security-Policy').split('\n');
  return /`(default-src.*)`/.exec(rows.find((text) => text.includes(row)))[1];
}

test('ten viewers load as they are reached, compile one engine, and end their workers', async ({
  project,
  host,
  page,
}) => {
  const numbers = [...Array(10).keys()];
  for (const number of numbers) project.write(`${number}.folded`, `main${number};leaf 5\n`);
  const elements = numbers.map((number) => `<profile-viewer src="${number}.folded"></profile-viewer>`);
  project.write('index.html', script('/viewer') + elements.join(''));
  const mounts = { '/': project.folder, '/viewer/': packed('package/dist') };
  const server = await host(mounts, { 'content-security-policy': STRICT_POLICY });
  await page.addInitScript(() => {
    window.compilations = 0;
    for (const name of ['compile', 'compileStreaming']) {
      const original = WebAssembly[name];
      WebAssembly[name] = (source) => ++window.compilations && original(source);
    }
  });
  await page.goto(server.url);
  const viewers = numbers.map((number) => new Viewer(page, page.locator('profile-viewer').nth(number)));
  const fetched = (ending) => server.requests.filter((path) => path.endsWith(ending)).sort();

  await expectDrawn(viewers[0], 'main0');
  await expectDrawn(viewers[1], 'main1');
  expect(fetched('.folded').length).toBeLessThanOrEqual(3);
  for (const number of numbers) await expectDrawn(viewers[number], `main${number}`);
  expect(fetched('.folded')).toEqual(numbers.map((number) => `/${number}.folded`));
  expect([...fetched('.wasm'), ...fetched('viewer.js')]).toEqual(['/viewer/engine.wasm', '/viewer/profile-viewer.js']);
  expect(await page.evaluate(() => window.compilations)).toBe(1);

  expect(page.workers()).toHaveLength(10);
  await page.locator('profile-viewer:not(:last-of-type)').evaluateAll((all) => all.map((one) => one.remove()));
  await expect.poll(() => page.workers().length).toBe(1);
  await expectDrawn(viewers[0], 'main9');
});

test('from its own origin, under the policy that the docs give', async ({ project, host, page }) => {
  project.follow('Plain HTML');
  const server = await host({ '/': project.folder }, { 'content-security-policy': documentedPolicy("page's origin") });
  await page.goto(server.url);
  await expectDrawn(new Viewer(page));
  await expectOptionalParts(new Viewer(page));
});

test('from a CDN, under the policy that the docs give', async ({ project, host, page }) => {
  const mounts = { '/npm/viewer@0.1/': packed('package/dist'), '/profiles/': project.folder };
  const cdn = await host(mounts, { 'access-control-allow-origin': '*' });
  const element = `<profile-viewer src="${cdn.url}/profiles/app.profrec"></profile-viewer>`;
  project.write('index.html', script(`${cdn.url}/npm/viewer@0.1`) + element);
  const policy = documentedPolicy('From a CDN').replaceAll('CDN', cdn.url);
  const server = await host({ '/': project.folder }, { 'content-security-policy': policy });
  await page.goto(server.url);
  await expectDrawn(new Viewer(page));
  await expectOptionalParts(new Viewer(page));
  expect(server.requests.filter((path) => path !== '/favicon.ico')).toEqual(['/index.html']);
});

test('on a host that knows no type for WebAssembly', async ({ project, host, page }) => {
  project.follow('Plain HTML');
  const server = await host({ '/': project.folder }, { 'x-content-type-options': 'nosniff' });
  const engine = readFileSync(project.path('truestack/engine.wasm'));
  server.routes.set('/truestack/engine.wasm', (_, response) =>
    response.setHeader('content-type', 'text/plain').end(engine),
  );
  await page.goto(server.url);
  await expectDrawn(new Viewer(page));
});

test("the host's styles stay out, and the viewer's stay in", async ({ project, host, page }) => {
  project.follow('Plain HTML');
  const styles = '* { color: rgb(255 0 0); font-size: 40px; letter-spacing: 9px } canvas, button { display: none }';
  project.write('index.html', `${project.read('index.html')}<style>${styles}</style><ul class="frame"><li>Host</ul>`);
  await page.goto((await host({ '/': project.folder })).url);
  const viewer = new Viewer(page);
  await expectDrawn(viewer);
  await expect(viewer.status).toHaveCSS('letter-spacing', 'normal');
  await expect(viewer.status).not.toHaveCSS('color', 'rgb(255, 0, 0)');
  await expect(page.locator('body > ul')).toHaveCSS('list-style-type', 'disc');
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('the site, under a sub-path, works offline after one visit', async ({ project, host, page }) => {
    const server = await host({ '/truestack/': siteDirectory });
    await page.goto(`${server.url}/truestack/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await server.close();
    await page.reload();
    await page.setInputFiles('input[type="file"]', project.path('app.profrec'));
    await expectDrawn(new Viewer(page));
    await expectOptionalParts(new Viewer(page));
  });
});
