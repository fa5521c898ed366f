// Times the site in build/site/.
import { siteDirectory } from '../../tests/browser/support/server.mjs';
import { timed, withPage } from './session.mjs';

/** Runs in the page. It follows the jobs that the page gives to the engine's worker. */
function probe() {
  const pending = new Map();
  let onReply = () => {};
  window.engine = {
    /** Finished jobs, as { name, ms }. */
    jobs: [],
    /** Resolves to the time when the last reply is in the page, laid out, and has led to no further request. */
    async settled() {
      for (await clock.nextTask(); pending.size > 0; await clock.nextTask()) {
        await new Promise((resolve) => {
          onReply = resolve;
        });
      }
      document.body.getBoundingClientRect();
      return performance.now();
    },
  };
  function receive({ data }) {
    if (data.type === 'progress') return;
    if (data.type !== 'done') throw new Error(data.message);
    const { name, start } = pending.get(data.id);
    pending.delete(data.id);
    engine.jobs.push({ name, ms: performance.now() - start });
    onReply();
  }
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.id !== undefined) {
      pending.set(message.id, { name: message.op ?? message.type, start: performance.now() });
      this.addEventListener('message', receive);
    }
    postMessage.call(this, message);
  };
}

async function firstPicture() {
  addEventListener('change', ({ target }) => Object.assign(window, { chosen: target.files[0] }), { capture: true });
  const start = await clock.nextEvent('change');
  await clock.nextEvent('profile-load');
  const pictureMs = (await clock.frameEnd()) - start;
  const parseMs = engine.jobs.find(({ name }) => name === 'load').ms;
  return { pictureMs, parseMs, longestTaskMs: await clock.longestTask(start, await engine.settled()) };
}

/** The least that any viewer must spend: a worker reads the file and does nothing with it. */
async function bareRead() {
  async function read({ data: file }) {
    const start = performance.now();
    const reader = file.stream().getReader({ mode: 'byob' });
    let chunk = { value: new Uint8Array(1 << 20) };
    while (!chunk.done) chunk = await reader.read(new Uint8Array(chunk.value.buffer));
    postMessage(performance.now() - start);
  }
  const worker = new Worker(URL.createObjectURL(new Blob([`onmessage = ${read}`])));
  worker.postMessage(window.chosen);
  return new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data)));
}

/** Runs in the page. It leaves the engine as an embedded viewer has it, or a page that opens with its file. */
function skipWarmUp() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.type !== 'warmUp') postMessage.call(this, message);
  };
}

/** Opens `file`, and returns what `measure` makes of the page and of the load's figures. */
export function withProfile(file, measure, { cold = false } = {}) {
  const probes = `(${probe})(); if (${cold}) (${skipWarmUp})();`;
  return withPage({ directory: siteDirectory, probe: probes }, async (page, peakMegabytes) => {
    const timing = await timed(page, firstPicture, () => page.setInputFiles('input[type="file"]', file));
    return measure(page, { ...timing, peakMb: await peakMegabytes() });
  });
}

export function timeTruestack(file, options) {
  return withProfile(file, async (page, load) => ({ ...load, bareReadMs: await page.evaluate(bareRead) }), options);
}
