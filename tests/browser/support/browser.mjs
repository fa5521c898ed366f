// Finds Playwright, which is installed under web/, and the system's Chromium.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../../..', import.meta.url));
export const requireFromWeb = createRequire(join(repository, 'web/package.json'));
export const playwright = requireFromWeb('@playwright/test');

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launchOptions() {
  const executablePath = process.env.CHROMIUM || findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return { executablePath, args: ['--disable-gpu', '--disable-quic'] };
}

export function launchChromium() {
  return playwright.chromium.launch(launchOptions());
}
