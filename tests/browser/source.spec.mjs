import { mkdirSync, writeFileSync } from 'node:fs';
import { file, fixture, recording } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

const profile = file(
  'job.folded',
  'nightly (/srv/job/run.py:9);total (/srv/job/sums.py:3) 6\nhourly (/srv/job/run.py:5);total (/srv/job/sums.py:3) 3\nhourly (/srv/job/run.py:5);total (/srv/job/sums.py:2) 1\n',
);
const source = 'def total(rows):\n    cents = [row.cents for row in rows]  # <b>all</b>\n    return sum(cents)\n';

test('a recording brings its source, and the highlighter is fetched only then', async ({ viewer, server }) => {
  await viewer.open(recording());
  expect(server.requests).not.toContain('/highlighter.js');
  await viewer.show('Source');
  await expect(viewer.selectedRow).toContainText('def checksum');
  await expect(viewer.selectedRow.locator('.hljs-keyword')).toHaveText('def');
  await viewer.rows.filter({ hasText: 'value * 31' }).hover();
  await expect(viewer.card.locator('.path')).toContainText(['remove_duplicates', 'validate']);
});

test('without source the lines are still listed, and a dropped file fills them in', async ({ viewer }) => {
  await viewer.open(profile);
  await viewer.show('Source');
  await expect(viewer.rows.locator('.line-number')).toHaveText(['2', '3']);
  await viewer.rows.last().hover();
  await expect(viewer.card.locator('.path')).toHaveText([/66\.7%.*nightly.*run\.py:9/s, /33\.3%.*hourly.*run\.py:5/s]);
  await viewer.drop(file('sums.py', source));
  await expect(viewer.rows.locator('code')).toHaveText(source.trimEnd().split('\n'));
  await expect(await viewer.cell(viewer.rows.last(), 'Self')).toHaveText(/9\s+90\.0%/);
});

test('a folder gives its source, picked or dropped', async ({ viewer, page }, testInfo) => {
  const folder = testInfo.outputPath('checkout');
  mkdirSync(`${folder}/job`, { recursive: true });
  writeFileSync(`${folder}/job/sums.py`, source);
  writeFileSync(`${folder}/unrelated.py`, 'pass\n');
  await viewer.open(profile);
  await viewer.show('Source');
  const chooser = page.waitForEvent('filechooser');
  await viewer.button('Choose a folder').click();
  await (await chooser).setFiles(folder);
  await expect(viewer.rows.first()).toContainText('def total');

  await viewer.open(profile);
  await viewer.show('Source');
  await expect(viewer.rows).toHaveCount(2);
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 400, y: 400, data });
  await expect(viewer.rows.first()).toContainText('def total');
});

test("memory: a line of Scalene's shows which caller allocated most", async ({ viewer }) => {
  await viewer.open(fixture('writers/scalene-2.3.json'));
  await viewer.button('Memory').click();
  await viewer.show('Source');
  await viewer.rows.filter({ has: viewer.page.locator('.line-number').getByText('3', { exact: true }) }).hover();
  await expect(viewer.card.locator('.title')).toHaveText('alloc.py:3');
  await expect(viewer.card.locator('.path')).toHaveText([/137\.5 MiB.*build_index/s, /build_cache/]);
});

test('gpu: a kernel stands under the stack that launched it', async ({ viewer }) => {
  const event = (cat, name, tid, ts, dur, args) => ({
    ph: 'X',
    cat,
    name,
    pid: cat === 'kernel' ? 0 : 1,
    tid,
    ts,
    dur,
    args,
  });
  const traceEvents = [
    event('cpu_op', 'aten::mm', 1, 0, 100, {}),
    event('cuda_runtime', 'cudaLaunchKernel', 1, 10, 20, { correlation: 1 }),
    event('kernel', 'sgemm', 7, 200, 3000, { correlation: 1 }),
  ];
  await viewer.open(file('torch.json', JSON.stringify({ traceEvents })));
  await viewer.button('GPU').click();
  await viewer.hoverBox('sgemm', 0.5, 3);
  await expect(viewer.card.locator('.stack .name')).toHaveText(['aten::mm', 'cudaLaunchKernel', 'sgemm']);
  await expect(viewer.figure('Self')).toHaveText('3.00 ms');
});

test('a long file opens at the hot line, and * visits the others', async ({ viewer }) => {
  await viewer.open(file('long.folded', 'slow (/srv/long.py:900) 8\nother (/srv/long.py:1500) 2\n'));
  await viewer.show('Source');
  const docstring = `"""\n${'def not_code():\n\n'.repeat(600)}"""\n`;
  await viewer.drop(file('long.py', docstring + 'return None\n'.repeat(400)));
  await expect(viewer.selectedRow.locator('.hljs-string')).toHaveText('def not_code():');
  await expect(viewer.selectedRow.locator('.line-number')).toHaveText('900');
  await expect(viewer.selectedRow).toBeInViewport();
  await viewer.element.getByRole('grid').press('*');
  await expect(viewer.selectedRow.locator('.line-number')).toHaveText('1500');
  await expect(viewer.selectedRow.locator('.hljs-keyword')).toHaveText('return');
  await expect(viewer.selectedRow).toBeInViewport();
});

test('a figure that a file has only per line says so, beside the CPU stacks', async ({ viewer }) => {
  await viewer.open(fixture('writers/scalene-1.5.json'));
  await viewer.show('Source');
  await expect(viewer.element.getByRole('columnheader', { name: 'Memory (line)' })).toBeVisible();
  await viewer.button('Memory').click();
  await expect(viewer.status).toContainText('per line only');
  await viewer.rows
    .filter({ hasText: /MiB\s+[\d.]+%/ })
    .first()
    .hover();
  await expect(viewer.card.locator('.note')).toContainText(/Memory: [\d.]+ MiB.*the line's CPU stacks/s);
});
