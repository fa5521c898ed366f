// The recipes of docs/embedding.md, read from that page and followed to the letter.
import { createServer } from 'vite';
import { siteDirectory } from '../browser/support/server.mjs';
import { Viewer } from '../browser/support/viewer.mjs';
import { expect, expectDrawn, expectOptionalParts, test } from './support/fixtures.mjs';
import { packed } from './support/project.mjs';

test('plain HTML, under a sub-path', async ({ project, host, page }) => {
  project.follow('Plain HTML');
  const server = await host({ '/team/v2/': project.folder });
  await page.goto(`${server.url}/team/v2/`);
  const viewer = new Viewer(page);
  await expectDrawn(viewer);
  await expectOptionalParts(viewer);
  expect(server.requests.filter((path) => !path.startsWith('/team/v2/') && path !== '/favicon.ico')).toEqual([]);
});

test("Sphinx, whose key for its own search does not take the viewer's", async ({ project, host, page }) => {
  project.follow('Sphinx');
  const server = await host({ '/en/latest/': project.path('_build') });
  await page.goto(`${server.url}/en/latest/`);
  const viewer = new Viewer(page);
  await expectDrawn(viewer);
  await viewer.clickBox('<module>', 0.02, 1);
  await viewer.press('/');
  await expect(viewer.searchBox).toBeFocused();
  await expectOptionalParts(viewer);
});

test("MkDocs, whose keys for its own pages do not take the viewer's", async ({ project, host, page }) => {
  // Left to itself, the default theme fetches a highlighter from the internet.
  project.write('docs/index.md', '# Home');
  project.follow('MkDocs');
  project.write('mkdocs.yml', `${project.read('mkdocs.yml')}theme: {name: mkdocs, highlightjs: false}\n`);
  project.run('mkdocs build --strict');
  const server = await host({ '/project/': project.path('site') });
  await page.goto(`${server.url}/project/speed/`);
  const viewer = new Viewer(page);
  await expectDrawn(viewer);
  await viewer.clickBox('<module>', 0.02, 1);
  await viewer.press('p');
  await expect(viewer.element.getByRole('dialog', { name: 'Call paths' })).toBeVisible();
  await viewer.press('Escape');
  await expectOptionalParts(viewer);
  await expect(page).toHaveURL(`${server.url}/project/speed/`);
});

test.describe('Vite, with the npm tarball', () => {
  test.beforeEach(({ project }) => {
    project.write('package.json', '{"private": true, "type": "module"}');
    project.run(`npm install --offline --no-audit "${packed('viewer.tgz')}"`);
    project.follow('Vite');
  });

  async function expectRecipeWorks(page) {
    const viewer = new Viewer(page);
    await expectDrawn(viewer);
    await viewer.clickBox('<module>', 0.02, 1);
    await expect(page.locator('body > output')).toHaveText(/^<module>: [\d.]+ seconds$/);
    await viewer.press('Escape');
    await expectOptionalParts(viewer);
  }

  test('a build', async ({ project, host, page }) => {
    project.run('vite build --base /app/');
    const server = await host({ '/app/': project.path('dist') });
    await page.goto(`${server.url}/app/`);
    await expectRecipeWorks(page);
  });

  test('the development server', async ({ project, ownOrigins, page }) => {
    const vite = await createServer({ root: project.folder, server: { host: '127.0.0.1', port: 0 }, logLevel: 'warn' });
    try {
      const [url] = (await vite.listen()).resolvedUrls.local;
      ownOrigins.add(new URL(url).origin);
      await page.goto(url);
      await expectRecipeWorks(page);
    } finally {
      await vite.close();
    }
  });

  test('the declarations accept the recipe, and refuse a wrong value', ({ project }) => {
    project.write('wrong.ts', "import './main';\ndocument.createElement('profile-viewer').view = 'pie';\n");
    const errors = project.run('tsc --strict --noEmit --target es2022 --module preserve wrong.ts || true');
    expect(errors.trim().split('\n')).toEqual([expect.stringMatching(/^wrong\.ts\(2,1\).*'"pie"' is not assignable/)]);
  });
});

test.describe('an iframe', () => {
  const framed = (page) => new Viewer(page, page.frameLocator('iframe').locator('profile-viewer'));

  test('with a saved page', async ({ project, host, page }) => {
    project.follow('An iframe');
    const server = await host({ '/': project.folder });
    await page.goto(server.url);
    await expectDrawn(framed(page));
    await expectOptionalParts(framed(page));
    await expect(page).toHaveTitle('Where the time goes');
    await expect(page).toHaveURL(`${server.url}/`);
  });

  test('with a saved page, in a sandbox', async ({ project, host, page }) => {
    project.follow('An iframe');
    project.write('index.html', project.read('index.html').replace('<iframe', '<iframe sandbox="allow-scripts"'));
    await page.goto((await host({ '/': project.folder })).url);
    await expectDrawn(framed(page));
    await expectOptionalParts(framed(page));
  });

  test('with the site, on another origin', async ({ project, host, page }) => {
    const other = await host({ '/': project.folder, '/site/': siteDirectory });
    const address = `${other.url}/site/#src=../app.profrec&view=functions`;
    project.write('index.html', `<iframe src="${address}" width="1000" height="500"></iframe>`);
    await page.goto((await host({ '/': project.folder })).url);
    await expect(framed(page).names.filter({ hasText: 'checksum' })).toBeVisible();
  });
});
