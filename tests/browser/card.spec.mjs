import { file, recording, sampled, shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

test('a box shows its stack, total against self, and the other paths to its function', async ({ viewer, page }) => {
  await viewer.open(shop);
  await viewer.hoverBox('parse', 0.65, 3);
  await expect(viewer.card.locator('.stack .name')).toHaveText(['main', 'report', 'parse']);
  await expect(viewer.card.locator('.path')).toHaveText([/80\.0%.*main › load/s, /20\.0%.*this one.*main › report/s]);
  await viewer.hoverBox('report', 0.5, 2);
  await expect(viewer.figure('Total')).toHaveText('6.00 s');
  await expect(viewer.figure('Self')).toHaveText('0');
  await page.mouse.move(0, 0);
  await expect(viewer.card).toBeHidden();
});

test('a function shows its heaviest paths, and what they leave uncovered', async ({ viewer }) => {
  await viewer.open(sampled('many.json', { main: { 'a;hot': 40, 'b;hot': 30, 'c;hot': 15, 'd;hot': 10, 'e;hot': 5 } }));
  await viewer.show('Functions');
  await viewer.row('hot').hover();
  await expect(viewer.card.locator('.path b')).toHaveText(['40.0%', '30.0%', '15.0%']);
  await expect(viewer.card.locator('.path .name')).toHaveText(['a', 'hot', 'b', 'hot', 'c', 'hot']);
  await expect(viewer.card).toContainText('2 other paths: 15.0% (15.0 s) not shown');
});

test('long paths keep the frame where they part', async ({ viewer }) => {
  const path = (turn) => `a;b;c;d;${turn};e;f;g;h;i;j;hot`;
  await viewer.open(sampled('long.json', { main: { [path('left')]: 2, [path('right')]: 1 } }));
  await viewer.details.getByRole('button', { name: 'hot' }).hover();
  await expect(viewer.card.locator('.path')).toContainText(['left', 'right']);
});

test('a pinned card stays, and its paths lead into the graph', async ({ viewer, page }) => {
  await viewer.open(shop);
  await viewer.show('Functions');
  await viewer.row('parse').click({ button: 'right' });
  await page.mouse.move(0, 0);
  await viewer.card.locator('.path').nth(1).click();
  await expect(viewer.crumbs()).toHaveText(['All', 'main', 'report', 'parse']);
  await expect(viewer.card).toBeHidden();
});

test('the keyboard alone pins a card, enters it and leaves it', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.press('5');
  await expect(viewer.element.getByRole('grid')).toBeFocused();
  await viewer.press('ArrowDown', 'Enter');
  await expect(viewer.card).toBeFocused();
  await expect(viewer.card.locator('.path')).toHaveCount(2);
  await viewer.press('Tab');
  await expect(viewer.card.locator('.path').first()).toBeFocused();
  await viewer.press('Escape');
  await expect(viewer.card).toBeHidden();
  await expect(viewer.element.getByRole('grid')).toBeFocused();
});

test('a stack is copied as a traceback, with calling lines and their source', async ({ viewer, page }) => {
  await viewer.open(file('t.folded', 'main (/srv/t.py:4);work (/srv/t.py:2) 3\n'));
  await viewer.drop(file('t.py', 'def work():\n    spin()\ndef main():\n    work()\n'));
  await expect(viewer.element.locator('.notice')).toContainText('1 file');
  await viewer.hoverBox('work', 0.5, 2);
  await viewer.press('c');
  await expect(viewer.element.locator('.notice')).toContainText('Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'Traceback (most recent call last):\n  File "/srv/t.py", line 4, in main\n    work()\n  File "/srv/t.py", line 2, in work\n    spin()\n',
  );
});

test('a recording shows running against waiting, and cpu leaves the waits out', async ({ viewer }) => {
  await viewer.open(recording());
  await viewer.show('Functions');
  const consumer = viewer.row('send_invoices');
  const seconds = async (locator) => {
    const [, value, unit] = (await locator.textContent()).match(/([\d.]+) (\S+)/);
    return value * { s: 1, ms: 1e-3, µs: 1e-6 }[unit];
  };
  await expect(viewer.row('[waiting: queue.get]').locator('.name')).toHaveCSS('font-style', 'italic');
  await viewer.searchBox.fill('send_invoices');
  await expect(viewer.rows).toHaveCount(1);
  await consumer.hover();
  const total = await seconds(viewer.figure('Total'));
  expect(await seconds(viewer.figure('Waiting'))).toBeGreaterThan(0.9 * total);
  expect(await seconds(await viewer.cell(consumer, 'Waiting'))).toBeGreaterThan(0.9 * total);
  await viewer.searchBox.fill('[waiting');
  await expect(viewer.row('[waiting: queue.get]')).toBeVisible();
  await viewer.button('CPU').click();
  await expect(viewer.rows).toHaveCount(0);
});

test('a known blocking function is marked as inferred, and keeps its time', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.hoverBox('Queue.get', 0.9, 2);
  await expect(viewer.figure('Self')).toHaveText('5.00 s');
  await expect(viewer.card).toContainText('inferred');
  await expect(viewer.status).toContainText('25.0% probably waiting (inferred)');
});
