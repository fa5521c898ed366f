import { playwright } from '../../browser/support/browser.mjs';
import { serve } from '../../browser/support/server.mjs';
import { Project } from './project.mjs';

export const { expect } = playwright;

export const test = playwright.test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  project: ({}, use) => use(new Project()),

  /** The origins of the servers that the test started. A request to any other fails it, as does a script error. */
  ownOrigins: [
    async ({ context }, use) => {
      const [origins, requests, faults] = [new Set(), [], []];
      context.on('request', (request) => requests.push(new URL(request.url())));
      context.on('weberror', (failure) => faults.push(failure.error().stack));
      context.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
      await use(origins);
      const foreign = requests.filter(({ protocol, origin }) => protocol.startsWith('http') && !origins.has(origin));
      expect([...faults, ...foreign.map(String)]).toEqual([]);
    },
    { auto: true },
  ],

  /** Starts a server for `mounts`, on an origin of its own. */
  async host({ ownOrigins }, use) {
    const servers = [];
    await use(async (mounts, headers) => {
      const server = await serve({ mounts, headers });
      servers.push(server);
      ownOrigins.add(server.url);
      return server;
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});

/** The flame graph has painted boxes below its first row, and the pointer finds the function `name` there. */
export async function expectDrawn(viewer, name = '<module>') {
  await viewer.element.scrollIntoViewIfNeeded();
  await viewer.hoverBox(name, 0.02, 1);
  expect((await viewer.colorsAt(0.02, 1)).filter(([, , , alpha]) => alpha === 255)).not.toEqual([]);
}

/** The parts that are fetched on demand are found too: the highlighter, and the script of a saved page. */
export async function expectOptionalParts(viewer) {
  await viewer.element.evaluate((element) => Object.assign(element, { viewState: 'view=source' }));
  await expect(viewer.selectedRow.locator('.hljs-title')).toHaveText('checksum');
  const saved = await viewer.element.evaluate(async (element) => (await element.export('html')).text());
  expect(saved).toContain('profile-viewer');
}
