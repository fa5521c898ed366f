import type { LitElement, ReactiveController } from 'lit';

/** Tracks the inner size of one of a panel's elements. */
export class SizeWatcher implements ReactiveController {
  width = 0;
  height = 0;
  /** False until the panel has rendered once. A hidden panel is measured too, as having no size. */
  measured = false;
  private readonly observer = new ResizeObserver(() => this.measure());
  private resolution?: MediaQueryList;

  constructor(
    private readonly host: LitElement,
    private readonly selector: string,
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    const target = !this.measured && this.host.querySelector(this.selector);
    if (!target) return;
    this.measured = true;
    this.observer.observe(target);
    queueMicrotask(this.measure);
  }

  hostDisconnected(): void {
    this.observer.disconnect();
    this.resolution?.removeEventListener('change', this.measure);
    this.measured = false;
  }

  private readonly measure = (): void => {
    const target = this.host.querySelector(this.selector);
    this.width = target?.clientWidth ?? 0;
    this.height = target?.clientHeight ?? 0;
    // A window that moves to another screen changes its pixel ratio but not its size.
    this.resolution?.removeEventListener('change', this.measure);
    this.resolution = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.resolution.addEventListener('change', this.measure);
    this.host.requestUpdate();
  };
}
