import { fixture, shop } from './support/profiles.mjs';
import { expect, test } from './support/viewer.mjs';

test('the call tree opens on the heaviest path, and by mouse and keys', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.show('Call tree');
  await expect(viewer.names).toHaveText(['main', 'load', 'parse', 'report', 'walk', 'serve']);
  await expect(await viewer.cell(viewer.row('report'), 'Total')).toHaveText(/6\.00 s\s+30\.0%/);
  await viewer.row('load').locator('.twisty').click();
  await expect(viewer.names).toHaveText(['main', 'load', 'report', 'walk', 'serve']);
  await viewer.press('ArrowDown', '*');
  await expect(viewer.names).toHaveText(['main', 'load', 'report', 'dumps', 'encode', 'parse', 'walk', 'serve']);
  await viewer.press('ArrowLeft', 'ArrowLeft', 'ArrowLeft');
  await expect(viewer.names).toHaveText(['main', 'serve']);
});

test('the caller tree opens from a function to its callers', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.show('Caller tree');
  await viewer.row('parse').click();
  await viewer.press('ArrowRight');
  await expect(viewer.names).toHaveText(['parse', 'load', 'report', 'Queue.get', 'encode', 'walk']);
  await expect(await viewer.cell(viewer.row('load'), 'Total')).toContainText('8.00 s');
});

test('the function table sorts by any column', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.show('Functions');
  await expect(viewer.names.first()).toHaveText('parse');
  await viewer.button('Total').click();
  await expect(viewer.names.first()).toHaveText('main');
  await viewer.button('Total').click();
  await expect(viewer.names.first()).toHaveText('walk');
  await expect(viewer.element.locator('[aria-sort="ascending"]')).toContainText('Total');
});

test('all views share one selection', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.clickBox('parse', 0.65, 3);
  await viewer.press('3');
  await expect(viewer.selectedRow).toContainText(/2\.00 s.*parse/s);
  await viewer.press('5');
  await expect(viewer.selectedRow).toContainText(/10\.0 s.*parse/s);
  await viewer.row('encode').click();
  await viewer.press('4');
  await expect(viewer.selectedRow).toContainText('encode');
  await expect(viewer.details.locator('.title')).toContainText('encode');
});

test('a table of thousands of functions draws only what is in sight', async ({ viewer }) => {
  await viewer.open(fixture('large/sympy.prof.gz'));
  await viewer.press('5');
  await expect(viewer.rows.first()).toBeVisible();
  const count = await viewer.element.getByRole('grid').getAttribute('aria-rowcount');
  expect(Number(count)).toBeGreaterThan(5000);
  await viewer.press('End');
  await expect(viewer.selectedRow).toHaveAttribute('aria-rowindex', count);
  await expect(viewer.selectedRow).toBeInViewport();
  expect(await viewer.rows.count()).toBeLessThan(100);
});

test('threads show singly or together', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.button('Threads').click();
  await viewer.element.getByRole('checkbox', { name: 'worker' }).check();
  await expect(viewer.status.locator('.total')).toContainText('5.00 s');
  await viewer.button('All threads together').click();
  await expect(viewer.status.locator('.total')).toContainText('20.0 s');
});

test('counted calls show with primitive calls, time per call and calls per caller', async ({ viewer }) => {
  await viewer.open(fixture('writers/cprofile-2.7.prof'));
  await viewer.show('Functions');
  const fib = viewer.row('fib');
  await expect(await viewer.cell(fib, 'Calls')).toHaveText('21,891');
  await expect(await viewer.cell(fib, 'Primitive')).toHaveText('1');
  await expect(await viewer.cell(fib, 'Per call')).toHaveText('6.62 ms');
  await fib.click();
  await expect(viewer.details.locator('.entry', { hasText: 'fib' })).toContainText('21,890 calls');
});

test('calls that were not counted are a dash, with the reason', async ({ viewer }) => {
  await viewer.open(shop);
  await viewer.show('Functions');
  const cell = await viewer.cell(viewer.row('parse'), 'Calls');
  await expect(cell).toHaveText('—');
  await expect(cell.locator('span')).toHaveAttribute('title', /sampl/i);
});

test('a row 100,000 calls deep is in sight, with its name', async ({ viewer }) => {
  await viewer.open(fixture('awkward/very-deep.folded.gz'));
  await viewer.details.getByRole('button', { name: 'leaf' }).click();
  await viewer.show('Call tree');
  await expect(viewer.selectedRow.getByText('leaf')).toBeInViewport({ ratio: 1 });
});
