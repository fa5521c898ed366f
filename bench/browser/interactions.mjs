// Times what a reader does with an open profile. Every action is timed on its first use, with no cache warm.
import { Viewer } from '../../tests/browser/support/viewer.mjs';
import { percentile, timed } from './session.mjs';
import { withProfile } from './truestack.mjs';

const HOVERS = 120;
const VIEWS = ['inverted', 'call tree', 'caller tree', 'functions', 'neighbors', 'source', 'timeline'];
const FILTERS = { 'only my code': 'o', 'collapse recursion': 'r', lines: 'l', focus: 'f', hide: 'h' };

/** Runs in the page: from a pointer's move until the card is complete. */
async function hoverAnswer() {
  const start = await clock.nextEvent('pointermove');
  engine.jobs = [];
  const ms = (await engine.settled()) - start;
  return engine.jobs.length > 0 ? ms : null;
}

/** Runs in the page: from a key until the end of the first frame that has nothing left to ask for. */
async function keyAnswer() {
  const start = await clock.nextEvent('keydown');
  engine.jobs = [];
  // A new view learns its size in its first frame, and only then asks for its content.
  await clock.frameEnd();
  for (;;) {
    await engine.settled();
    const [finished, end] = [engine.jobs.length, await clock.frameEnd()];
    await engine.settled();
    if (engine.jobs.length === finished) return { ms: end - start, jobs: engine.jobs };
  }
}

/** Runs in the page: one turn of the wheel in each frame. Returns each frame's time on the main thread. */
async function wheelFrames(surface, steps) {
  const { left, top, width } = surface.getBoundingClientRect();
  const canvas = surface.parentElement.querySelector('canvas');
  const picture = () => canvas.getContext('2d').getImageData(0, 200, canvas.width, 1).data.join();
  const [before, times] = [picture(), []];
  let frame = new Promise(requestAnimationFrame);
  for (const step of steps) {
    await frame;
    const start = performance.now();
    // Asked for first, so that the next frame's clock starts before the viewer paints in it.
    frame = new Promise(requestAnimationFrame);
    surface.dispatchEvent(new WheelEvent('wheel', { clientX: left + 0.3 * width, clientY: top + 200, ...step }));
    times.push((await clock.nextTask()) - start);
  }
  if (picture() === before) throw new Error('the wheel did not move the graph');
  return times;
}

/** Moves over an evenly scattered set of points, and keeps those moves that reached something new. */
async function hoverPercentile(page, area) {
  const { x, y, width, height } = await area.boundingBox();
  const times = [];
  for (let index = 1; index <= HOVERS; index++) {
    const [across, down] = [(index * 0.7549) % 1, (index * 0.5698) % 1];
    times.push(await timed(page, hoverAnswer, () => page.mouse.move(x + across * width, y + down * height)));
  }
  await page.mouse.move(0, 0);
  const answers = times.filter((ms) => ms !== null);
  if (answers.length < HOVERS / 4) throw new Error(`only ${answers.length} of ${HOVERS} hovers opened a card`);
  return percentile(answers, 0.95);
}

async function timeKey(page, key) {
  const { ms, jobs } = await timed(page, keyAnswer, () => page.keyboard.press(key));
  if (jobs.length === 0) throw new Error(`the key ${key} asked the engine nothing`);
  return { ms, note: jobs.map(({ name, ms }) => `${name} ${ms.toFixed(0)}`).join(', ') };
}

async function timeSearch(viewer, text) {
  await viewer.searchBox.focus();
  const keys = [];
  for (const key of text) keys.push(await timeKey(viewer.page, key));
  await viewer.searchBox.clear();
  await viewer.press('Escape');
  await viewer.page.evaluate(() => engine.settled());
  return keys.reduce((slowest, key) => (key.ms > slowest.ms ? key : slowest));
}

/** Returns { figure: { ms, limit, note } }. A note lists the engine's requests, each with its time. */
export function timeInteractions(file) {
  return withProfile(file, async (page) => {
    const viewer = new Viewer(page);
    const surface = viewer.graph().locator('.surface');
    const start = await page.evaluate(() => performance.now());
    const frames = async (...steps) => {
      const turns = steps.flatMap((step) => Array(45).fill(step));
      return percentile(await surface.evaluate(wheelFrames, turns), 0.95);
    };
    const figures = {};
    figures['hover over the graph, p95'] = { ms: await hoverPercentile(page, surface), limit: 16 };
    const [zoomIn, zoomOut] = [-5, 5].map((deltaY) => ({ ctrlKey: true, deltaY }));
    figures['zoom frame, p95'] = { ms: await frames(zoomIn, zoomOut, zoomIn), limit: 16 };
    figures['pan frame, p95'] = { ms: await frames({ deltaX: 40 }, { deltaX: -30 }), limit: 16 };
    await frames(zoomOut);
    figures['search, slowest key'] = { ...(await timeSearch(viewer, 'parse')), limit: 100 };

    await surface.focus();
    for (let row = 0; row < 8; row++) await timeKey(page, 'ArrowDown');
    for (const [name, key] of Object.entries(FILTERS)) {
      figures[`filter: ${name}`] = { ...(await timeKey(page, key)), limit: 100 };
      await timeKey(page, key === 'f' || key === 'h' ? 'Backspace' : key);
    }
    await timeKey(page, 'ArrowDown');
    for (const [index, name] of VIEWS.entries()) {
      figures[`view: ${name}`] = { ...(await timeKey(page, String(index + 2))), limit: 100 };
      if (name !== 'functions') continue;
      const ms = await hoverPercentile(page, viewer.element.getByRole('grid'));
      figures['hover over the functions, p95'] = { ms, limit: 16 };
    }
    const ms = await page.evaluate((start) => clock.longestTask(start, performance.now()), start);
    return { ...figures, 'longest task': { ms, limit: 50 } };
  });
}
