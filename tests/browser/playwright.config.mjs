import { launchOptions } from './support/browser.mjs';

export default {
  testDir: '.',
  outputDir: '../../build/test-results',
  fullyParallel: true,
  workers: 2,
  reporter: 'dot',
  // Nothing here is a test of speed, so the limits leave room for a busy machine.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
  },
};
