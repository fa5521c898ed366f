import { clamp } from './canvas.js';

const GLIDE_MS = 160;
/** Below this, doubles can no longer tell one pixel from the next. */
const NARROWEST_SPAN = 1e-11;

/** The visible part of a horizontal axis that runs from 0 to 1. */
export class Viewport {
  from = 0;
  to = 1;
  private glideFrame = 0;

  constructor(private readonly onChange: () => void) {}

  get span(): number {
    return this.to - this.from;
  }

  /** The point of the axis at this fraction of the visible width. */
  at(fraction: number): number {
    return this.from + fraction * this.span;
  }

  /** The inverse of `at`. */
  fractionOf(point: number): number {
    return (point - this.from) / this.span;
  }

  show(from: number, span: number): void {
    cancelAnimationFrame(this.glideFrame);
    const fitted = clamp(span, NARROWEST_SPAN, 1);
    this.from = clamp(from, 0, 1 - fitted);
    this.to = this.from + fitted;
    this.onChange();
  }

  glideTo(from: number, span: number): void {
    const start = { from: this.from, span: this.span, time: performance.now() };
    const still = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const step = () => {
      const progress = still ? 1 : Math.min(1, (performance.now() - start.time) / GLIDE_MS);
      const left = (1 - progress) ** 3;
      this.show(from + (start.from - from) * left, span + (start.span - span) * left);
      if (progress < 1) this.glideFrame = requestAnimationFrame(step);
    };
    step();
  }

  /** Moves by a fraction of the visible width. */
  pan(fraction: number): void {
    this.show(this.at(fraction), this.span);
  }

  /** Magnifies by `factor`, and keeps still the point at this fraction of the visible width. */
  zoom(factor: number, fraction = 0.5): void {
    const span = clamp(this.span / factor, NARROWEST_SPAN, 1);
    this.show(this.at(fraction) - fraction * span, span);
  }
}
