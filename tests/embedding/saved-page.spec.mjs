// The pages and pictures that profcli writes. These tests allow no server, so any request fails them.
import { file, sampled } from '../browser/support/profiles.mjs';
import { siteDirectory } from '../browser/support/server.mjs';
import { Viewer } from '../browser/support/viewer.mjs';
import { expect, expectDrawn, expectOptionalParts, test } from './support/fixtures.mjs';

const MARKUP = [
  '</script><script>top.ran=1</script>',
  '</title></text><img src=x onerror="top.ran=1">',
  `<!--<script> ]]> "double" 'single' &amp $& \\`,
];

/** The markup is in a function's name, its file's name, a thread's name and the source that the recording holds. */
const PROGRAM = `import threading, time
def spin():
    end = time.monotonic() + 0.5
    while time.monotonic() < end: pass  # ${MARKUP.join(' ')}
names = {key: ${JSON.stringify(MARKUP[0])} for key in ("co_name", "co_qualname") if hasattr(spin.__code__, key)}
spin.__code__ = spin.__code__.replace(**names)
thread = threading.Thread(target=spin, name=${JSON.stringify(MARKUP[1])})
thread.start()
thread.join()
`;

async function expectNothingRan(page) {
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect(page.locator('img')).toHaveCount(0);
}

test('a saved page opens from disk with no network', async ({ project, page, context }) => {
  project.run('profcli convert app.profrec -o report.html && rm app.profrec');
  await context.setOffline(true);
  await page.goto(project.fileUrl('report.html'));
  await expectDrawn(new Viewer(page));
  await expectOptionalParts(new Viewer(page));
});

test('a saved page dropped on the site is the same profile', async ({ project, host, page }) => {
  project.run('profcli convert app.profrec -o report.html && profcli convert app.profrec -o app.folded');
  await page.goto((await host({ '/': siteDirectory })).url);
  const viewer = new Viewer(page);
  await viewer.open(file('report.html', project.read('report.html')));
  const folded = await viewer.element.evaluate(async (element) => (await element.export('folded')).text());
  expect(folded).toBe(project.read('app.folded'));
});

test('markup in recorded names and source stays text in the saved page', async ({ project, page }) => {
  project.write(`<b a="'>.py`, PROGRAM);
  project.write('title', MARKUP.join(' '));
  project.run('profcli record -o markup.profrec -- python3 ./*.py');
  project.run('profcli convert markup.profrec -o report.html --title "$(cat title)"');
  await page.goto(`${project.fileUrl('report.html')}#view=functions`);
  const viewer = new Viewer(page);
  await expect(page).toHaveTitle(`${MARKUP.join(' ')} · Truestack`);
  await expect(viewer.row(MARKUP[0])).toContainText(`<b a="'>.py`);
  await viewer.row(MARKUP[0]).click();
  await viewer.show('Source');
  await expect(viewer.rows.filter({ hasText: 'pass' })).toContainText(MARKUP.join(' '));
  await viewer.press('t');
  await expect(viewer.element.locator('#threads')).toContainText(MARKUP[1]);
  await expectNothingRan(page);
});

test('markup in names stays text in the SVG', async ({ project, page }) => {
  project.write('markup.json', sampled('', { main: { [MARKUP.join(';')]: 1 } }).buffer);
  project.write('title', MARKUP.join(' '));
  project.run('profcli convert markup.json -o graph.svg --title "$(cat title)"');
  await page.goto(project.fileUrl('graph.svg'));
  await expect(page.locator('parsererror, script')).toHaveCount(0);
  expect(await page.locator('text').allTextContents()).toEqual(expect.arrayContaining([...MARKUP, MARKUP.join(' ')]));
  await expectNothingRan(page);
});
