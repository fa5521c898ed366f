// A fresh Chromium with one page, and the measurements that are the same for every viewer.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchOptions, playwright } from '../../tests/browser/support/browser.mjs';
import { serve } from '../../tests/browser/support/server.mjs';

const IDLE_CHECK_MS = 300;
const START_UP_MS = 1500;
const TIME_LIMIT_MS = 120_000;

/** Runs in the page, before its own scripts. */
function installClock() {
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      port2.postMessage(null);
    });
  window.clock = {
    nextTask,
    frameEnd: () => new Promise(requestAnimationFrame).then(nextTask),
    nextEvent: (type) =>
      new Promise((resolve) => addEventListener(type, () => resolve(performance.now()), { capture: true, once: true })),
    /** The browser reports only tasks of over 50 ms, and only some time later. 0 means that there was none. */
    async longestTask(from, to) {
      await new Promise((resolve) => setTimeout(resolve, 250));
      const within = tasks.filter(({ startTime, duration }) => startTime + duration > from && startTime < to);
      return Math.max(0, ...within.map(({ duration }) => duration));
    },
  };
}

/** The kernel's high-water mark of the largest renderer, which holds the page and its workers. */
async function peakMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const kibibytes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]));
  return (Math.max(...kibibytes) * 1024) / 1e6;
}

function failureOf(page) {
  return new Promise((_, reject) => {
    page.on('crash', () => reject(new Error('the renderer crashed')));
    page.on('pageerror', reject);
    page.on('dialog', (dialog) => reject(new Error(dialog.message())));
    setTimeout(() => reject(new Error(`no result within ${TIME_LIMIT_MS / 1000} s`)), TIME_LIMIT_MS).unref();
  });
}

/** Other work makes these figures several times worse, even at the lowest priority. */
async function warnIfBusy() {
  const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);
  const before = busyMs();
  await sleep(IDLE_CHECK_MS);
  const cores = (busyMs() - before) / IDLE_CHECK_MS;
  if (cores > 0.5) console.error(`  warning: other work is using ${cores.toFixed(1)} cores, which spoils this run`);
}

/** Serves `directory`, opens it with `probe` run first, and returns what `measure` makes of it. */
export async function withPage({ directory, hash = '', probe }, measure) {
  await warnIfBusy();
  const server = await serve({ mounts: { '/': directory } });
  // Both viewers get the same browser. It uses no GPU, and emulates one only for speedscope's WebGL.
  const args = ['--use-angle=swiftshader-webgl', '--enable-unsafe-swiftshader', '--disable-quic'];
  const browser = await playwright.chromium.launch({ ...launchOptions(), args });
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await page.addInitScript(installClock);
    await page.addInitScript(probe);
    await page.goto(`${server.url}/${hash}`);
    await page.waitForTimeout(START_UP_MS);
    return await Promise.race([failureOf(page), measure(page, () => peakMegabytes(browser))]);
  } finally {
    await browser.close();
    await server.close();
  }
}

/** Starts `timing` in the page, does `action` from outside, and returns the timing's result. */
export async function timed(page, timing, action) {
  await page.evaluate(`void (window.timing = (${timing})())`);
  await action();
  return page.evaluate(() => window.timing);
}

export function percentile(values, fraction) {
  return values.toSorted((left, right) => left - right)[Math.ceil(values.length * fraction) - 1];
}
