/** The worker's entry: runs the page's jobs on one engine. */
import { nextTask, openInput } from './byte-source.js';
import { unpack } from './gzip.js';
import { type FromWorker, type Job, messageOf, type Progress, type ToWorker } from './messages.js';
import { warmUpSteps } from './warm-up.js';
import { EngineCrash, WasmSession } from './wasm-session.js';

const PROGRESS_INTERVAL_MS = 80;
/** A page that already has its file asks for it within this time. */
const WARM_UP_DELAY_MS = 100;

let starting: Promise<WasmSession>;
let loading = new AbortController();
let hadWork = false;

function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function load(
  session: WasmSession,
  { slot, inputs }: Job & { type: 'load' },
  signal: AbortSignal,
  report: (progress: Progress) => void,
): Promise<object> {
  let reportedAt = performance.now();
  session.request('begin', { slot });
  try {
    for (const input of inputs) {
      const { size, chunks } = await openInput(input, signal);
      session.request('openFile', { name: input.name });
      const damage = await unpack(chunks, (bytes, fileBytes) => {
        signal.throwIfAborted();
        session.push(bytes, fileBytes);
        if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
        reportedAt = performance.now();
        report({ name: input.name, bytes: fileBytes, size });
      });
      session.request('closeFile', { damage });
    }
    signal.throwIfAborted();
    return session.request('commit');
  } catch (error) {
    if (!(error instanceof EngineCrash)) session.request('abort');
    throw error;
  }
}

/** It gives way to the first real job. */
async function warmUp(session: WasmSession): Promise<{ finished: boolean }> {
  await new Promise((resolve) => setTimeout(resolve, WARM_UP_DELAY_MS));
  const spare = session.spare();
  const steps = warmUpSteps(spare);
  while (!hadWork && !steps.next().done) await nextTask();
  spare.close();
  return { finished: !hadWork };
}

async function run(job: Job & { id: number }): Promise<void> {
  const { id } = job;
  if (job.type === 'load') loading = new AbortController();
  const { signal } = loading;
  const session = await starting;
  if (job.type === 'load') {
    const result = await load(session, job, signal, (progress) => post({ type: 'progress', id, progress }));
    post({ type: 'done', id, result });
  } else if (job.type === 'warmUp') {
    post({ type: 'done', id, result: await warmUp(session) });
  } else if (job.type === 'export') {
    const parts: Blob[] = [];
    const reply = session.request('export', job.request, (bytes) => parts.push(new Blob([bytes.slice()])));
    post({ type: 'done', id, result: { ...reply, file: new Blob(parts) } });
  } else {
    const reply = session.request(job.op, job.request);
    const columns = job.op === 'flame' || job.op === 'timeline' ? session.columns() : undefined;
    const buffers = Object.values(columns ?? {}).map((column) => column.buffer);
    post({ type: 'done', id, result: columns ? { ...reply, columns } : reply }, buffers);
  }
}

function reportFailure(error: unknown, id?: number): void {
  const message = messageOf(error);
  post(
    error instanceof EngineCrash || id === undefined ? { type: 'crashed', message } : { type: 'failed', id, message },
  );
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'start') {
    starting = WasmSession.start(data.module);
    starting.catch(reportFailure);
  } else if (data.type === 'cancel') {
    loading.abort();
  } else {
    hadWork ||= data.type !== 'warmUp';
    run(data).catch((error) => reportFailure(error, data.id));
  }
};
