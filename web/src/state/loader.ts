import type { Assets } from '../engine/assets.js';
import { EngineClient } from '../engine/client.js';
import { type Input, ignore, messageOf, type Progress, type Slot } from '../engine/messages.js';
import type { Summary } from '../engine/protocol.js';
import { oldestFirst } from './inputs.js';
import { Observable } from './observable.js';

export interface Files {
  main: Input[];
  baseline: Input[];
}

export interface LoaderListener {
  /** The engine holds a new profile. With `sameProfile`, only its baseline changed. Resolves once it is drawn. */
  opened(engine: EngineClient, summary: Summary, sameProfile: boolean): Promise<void>;
  failed(message: string): void;
  /** The engine is gone, and its profile with it. */
  closed(): void;
}

/** Owns the engine, and loads files into it one request at a time. */
export class Loader extends Observable {
  /** What the engine holds, or last held. */
  files: Files = { main: [], baseline: [] };
  private requested: Files | null = null;
  progress: Progress | null = null;
  error: string | null = null;
  private client: EngineClient | null = null;
  private holdsFiles = false;
  private current = new AbortController();
  private lastLoad: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly assets: Assets,
    private readonly listener: LoaderListener,
  ) {
    super();
  }

  /** What is being loaded, or else what is showing. */
  get wanted(): Files | null {
    return this.progress ? this.requested : this.holdsFiles ? this.files : null;
  }

  /** Starts the engine if it is not running. */
  engine(): EngineClient {
    this.client ??= new EngineClient(this.assets, (message) => {
      const idle = !this.progress;
      this.dropEngine();
      if (idle) this.fail(message);
    });
    return this.client;
  }

  /** Takes the place of any load in progress. A failure is also shown, so callers need not catch it. */
  load(files: Files): Promise<Summary> {
    this.cancel();
    this.current = new AbortController();
    const { signal } = this.current;
    this.error = null;
    this.requested = files;
    this.report({ name: files.main[0].name, bytes: 0, size: null });
    const result = this.lastLoad.then(() => this.read(files, signal));
    this.lastLoad = result.catch(ignore);
    return result;
  }

  /** Compares the two merged files, taking the older one as the baseline. */
  compareMerged(): void {
    const [before, after] = oldestFirst(this.files.main);
    this.load({ main: [after], baseline: [before] });
  }

  swap(): void {
    this.load({ main: this.files.baseline, baseline: this.files.main });
  }

  merge(): void {
    this.load({ main: [...this.files.baseline, ...this.files.main], baseline: [] });
  }

  setBaseline(baseline: Input[]): void {
    this.load({ main: this.files.main, baseline });
  }

  cancel(): void {
    if (!this.progress) return;
    this.current.abort();
    this.client?.cancelLoad();
    this.report(null);
  }

  close(): void {
    this.cancel();
    this.dropEngine();
  }

  fail(message: string): void {
    this.error = message;
    this.changed();
    this.listener.failed(message);
  }

  dismissError(): void {
    this.error = null;
    this.changed();
  }

  private async read({ main, baseline }: Files, signal: AbortSignal): Promise<Summary> {
    const sameProfile = main === this.files.main;
    let summary: Summary | undefined;
    let failure: unknown;
    try {
      signal.throwIfAborted();
      if (!(sameProfile && this.holdsFiles)) {
        summary = await this.readSlot('main', main, signal);
        this.files = { main, baseline: [] };
        this.holdsFiles = true;
      }
      if (baseline.length > 0) summary = await this.readSlot('baseline', baseline, signal);
      summary ??= await this.engine().ask('dropBaseline', {});
      this.files = { main, baseline };
    } catch (error) {
      failure = error;
    }
    // Whatever the engine now holds must be shown, even if the baseline that should follow it failed.
    const drawn = summary && this.client && this.listener.opened(this.client, summary, sameProfile);
    if (!signal.aborted) this.report(null);
    if (failure || !summary) {
      signal.throwIfAborted();
      this.fail(messageOf(failure));
      throw failure;
    }
    await drawn;
    return summary;
  }

  private readSlot(slot: Slot, inputs: Input[], signal: AbortSignal): Promise<Summary> {
    signal.throwIfAborted();
    return this.engine().load(slot, inputs, (progress) => signal.aborted || this.report(progress));
  }

  private report(progress: Progress | null): void {
    this.progress = progress;
    this.changed();
  }

  private dropEngine(): void {
    this.client?.close();
    this.client = null;
    this.holdsFiles = false;
    this.listener.closed();
  }
}
