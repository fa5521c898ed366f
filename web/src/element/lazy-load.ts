import type { LitElement, ReactiveController } from 'lit';
import type { ProfileViewer } from './api.js';

/** How near the screen a lazy viewer starts to load. */
const LOAD_MARGIN = '200px';

/** Runs the latest of the loads that attributes ask for, once the element is near the screen. */
export class LazyLoad implements ReactiveController {
  private waiting: (() => void) | null = null;
  private readonly observer = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.run(),
    { rootMargin: LOAD_MARGIN },
  );

  constructor(private readonly host: LitElement & Pick<ProfileViewer, 'loading'>) {
    host.addController(this);
  }

  get pending(): boolean {
    return this.waiting !== null;
  }

  schedule(load: () => void): void {
    this.waiting = load;
    if (this.host.isConnected) this.hostConnected();
  }

  cancel(): void {
    this.waiting = null;
    this.observer.disconnect();
  }

  hostConnected(): void {
    if (!this.waiting) return;
    if (this.host.loading === 'eager') queueMicrotask(() => this.run());
    else this.observer.observe(this.host);
  }

  hostDisconnected(): void {
    this.observer.disconnect();
  }

  private run(): void {
    const load = this.waiting;
    this.cancel();
    load?.();
  }
}
