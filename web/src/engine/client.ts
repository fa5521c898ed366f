import type { Assets } from './assets.js';
import {
  type ExportedFile,
  type FromWorker,
  type Input,
  ignore,
  type Job,
  messageOf,
  type Operation,
  type Progress,
  type ReplyOf,
  type RequestOf,
  type Slot,
  type ToWorker,
} from './messages.js';
import type { Summary } from './protocol.js';

interface PendingJob {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onProgress?(progress: Progress): void;
}

/** Shared by every viewer on the page. */
let compiledEngine: Promise<WebAssembly.Module> | undefined;

/** The page's end of one engine, which runs in a worker of its own. */
export class EngineClient {
  private readonly worker: Worker;
  private readonly started: Promise<void>;
  private readonly pending = new Map<number, PendingJob>();
  private nextId = 0;
  private stopped: Error | null = null;

  /** After `onCrash`, this client refuses everything. */
  constructor(
    private readonly assets: Assets,
    private readonly onCrash: (message: string) => void,
  ) {
    this.worker = assets.startWorker();
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message || 'worker.js is missing, or the Content-Security-Policy forbids it';
      this.crash(`The viewer's worker could not run: ${cause}.`);
    };
    compiledEngine ??= assets.compileEngine();
    this.started = compiledEngine.then(
      (module) => this.post({ type: 'start', module }),
      (error) => {
        compiledEngine = undefined;
        this.crash(`The viewer's engine could not start. ${messageOf(error)}`);
      },
    );
  }

  ask<Op extends Operation>(op: Op, request: RequestOf<Op>): Promise<ReplyOf<Op>> {
    return this.run({ type: 'ask', op, request });
  }

  load(slot: Slot, inputs: Input[], onProgress: (progress: Progress) => void): Promise<Summary> {
    return this.run({ type: 'load', slot, inputs }, onProgress);
  }

  /** Makes the running load fail, unless it has read everything already. */
  cancelLoad(): void {
    this.started.then(() => this.post({ type: 'cancel' }));
  }

  /** Uses the wait for a first job to make the engine faster. */
  warmUp(): void {
    this.run({ type: 'warmUp' }).catch(ignore);
  }

  async export(request: RequestOf<'export'>): Promise<ExportedFile> {
    const viewer = request.format === 'html' ? await this.assets.standaloneScript() : undefined;
    return this.run({ type: 'export', request: { ...request, viewer } });
  }

  close(reason = 'The viewer was closed.'): void {
    this.stopped ??= new Error(reason);
    this.worker.terminate();
    for (const job of this.pending.values()) job.reject(this.stopped);
    this.pending.clear();
  }

  private async run<Result>(job: Job, onProgress?: PendingJob['onProgress']): Promise<Result> {
    await this.started;
    if (this.stopped) throw this.stopped;
    const id = this.nextId++;
    this.post({ ...job, id });
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject, onProgress }));
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if (message.type === 'crashed') {
      this.crash(`The engine stopped (${message.message}). The browser may be short of memory: try profcli.`);
    } else if (message.type === 'progress') {
      this.pending.get(message.id)?.onProgress?.(message.progress);
    } else {
      const job = this.pending.get(message.id);
      this.pending.delete(message.id);
      if (message.type === 'done') job?.resolve(message.result);
      else job?.reject(new Error(message.message));
    }
  }

  private crash(message: string): void {
    if (this.stopped) return;
    this.close(message);
    this.onCrash(message);
  }
}
