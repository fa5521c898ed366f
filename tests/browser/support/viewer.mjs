// The `test` of every browser test, with a server for the site and a driver for the viewer.
import { join } from 'node:path';
import { playwright, repository } from './browser.mjs';
import { STRICT_POLICY, serve, siteDirectory } from './server.mjs';

const ROW_HEIGHT = 21;

export const { expect } = playwright;

/** Works a <profile-viewer> as a reader does. */
export class Viewer {
  constructor(page, element = page.locator('profile-viewer')) {
    this.page = page;
    this.element = element;
    this.card = element.locator('.card');
    this.details = element.locator('truestack-details');
    this.status = element.locator('truestack-status');
    this.chips = element.locator('.chip');
    this.rows = element.locator('[role="rowgroup"] [role="row"]');
    this.names = this.rows.locator('.name');
    this.selectedRow = element.locator('[role="row"][aria-selected="true"]');
    this.searchBox = element.getByRole('searchbox');
  }

  /** Runs `action`, and returns the next `profile-load` or `profile-error` as { type, detail }. */
  async outcomeOf(action) {
    await this.page.evaluate(() => {
      window.outcome = new Promise((resolve) => {
        for (const type of ['profile-load', 'profile-error']) {
          document.addEventListener(type, ({ detail }) => resolve({ type, detail }), { once: true });
        }
      });
    });
    await action();
    return this.page.evaluate(() => window.outcome);
  }

  async drop(...files) {
    const dataTransfer = await this.page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const { name, base64 } of files) {
          const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
          transfer.items.add(new File([bytes], name, { lastModified: 0 }));
        }
        return transfer;
      },
      files.map(({ name, buffer }) => ({ name, base64: buffer.toString('base64') })),
    );
    await this.element.dispatchEvent('drop', { dataTransfer });
  }

  /** Drops profiles, and waits until they are drawn. */
  async open(...files) {
    expect(await this.outcomeOf(() => this.drop(...files))).toMatchObject({ type: 'profile-load' });
  }

  button(name) {
    return this.element.getByRole('button', { name, exact: true });
  }

  show(view) {
    return this.element.getByRole('tab', { name: view, exact: true }).click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  graph(index = 0) {
    return this.element.locator('truestack-flame-graph').nth(index);
  }

  crumbs(index = 0) {
    return this.graph(index).locator('.breadcrumb button');
  }

  /** A point of a flame graph, by its fraction of the width and its row. */
  async pointAt(fraction, row, index = 0) {
    const surface = this.graph(index).locator('.surface');
    const { x, y, height } = await surface.boundingBox();
    const [width, upward] = await surface.evaluate((element) => [element.clientWidth, element.matches('.upward')]);
    const offset = (row + 0.5) * ROW_HEIGHT;
    return [x + fraction * width, y + (upward ? height - offset : offset)];
  }

  /** Points at a place until the card of `name` shows, since the graph there may still be changing. */
  async hoverBox(name, fraction, row, index = 0) {
    await expect(async () => {
      const [x, y] = await this.pointAt(fraction, row, index);
      await this.page.mouse.move(x, y + 1);
      await this.page.mouse.move(x, y);
      await expect(this.card.locator('.title .name')).toHaveText(name, { timeout: 300 });
    }).toPass({ intervals: [0], timeout: 20_000 });
  }

  async clickBox(name, fraction, row, options) {
    await this.hoverBox(name, fraction, row);
    await this.page.mouse.click(...(await this.pointAt(fraction, row)), options);
  }

  /** The colours of a short run of the canvas, near the top of a box and so clear of its text, as [r, g, b, a]. */
  colorsAt(fraction, row) {
    return this.graph()
      .locator('canvas')
      .evaluate(
        (canvas, [fraction, top]) => {
          const { data } = canvas.getContext('2d').getImageData(fraction * canvas.width, top * devicePixelRatio, 12, 1);
          return Array.from({ length: 12 }, (_, index) => [...data.slice(4 * index, 4 * index + 4)]);
        },
        [fraction, row * ROW_HEIGHT + 1],
      );
  }

  row(name) {
    return this.rows.filter({ has: this.page.locator('.name').getByText(name, { exact: true }) });
  }

  /** The cell of a row that stands under the header with this title. */
  async cell(row, title) {
    const headers = this.element.locator('[role="columnheader"]');
    await expect(headers.filter({ hasText: title }).first()).toBeAttached();
    const titles = (await headers.allTextContents()).map((text) => text.replace(/[↑↓]/, '').trim());
    expect(titles).toContain(title);
    return row.locator('[role="gridcell"]').nth(titles.indexOf(title));
  }

  /** A figure of the card or of the side panel. */
  figure(name, within = this.card) {
    return within.locator(`dt:text-is("${name}") + dd`);
  }
}

export const test = playwright.test.extend({
  /** The site under a strict policy, with the corpus at /fixtures/. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async server({}, use) {
    const mounts = { '/': siteDirectory, '/fixtures/': join(repository, 'tests/fixtures') };
    const server = await serve({ mounts, headers: { 'content-security-policy': STRICT_POLICY } });
    await use(server);
    await server.close();
  },

  /** Any script error, breach of the policy or request to another host fails the test. */
  async page({ page }, use) {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    page.on('request', (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },

  /** The viewer of the site's empty page. */
  async viewer({ page, server }, use) {
    await page.goto(server.url);
    await use(new Viewer(page));
  },
});
