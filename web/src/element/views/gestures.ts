import type { Viewport } from '../../render/viewport.js';

const DRAG_THRESHOLD = 4;
const KEY_ZOOM = 1.6;
const KEY_PAN = 0.15;
const WHEEL_LINE = 16;

export interface GestureHandlers {
  engaged(): boolean;
  /** Null when the pointer leaves, or starts to drag. */
  hover(event: PointerEvent | null): void;
  tap(event: PointerEvent): void;
  /** Takes the place of panning. Both points are on the viewport's axis. */
  drag?(start: number, end: number, finished: boolean): void;
}

/** Turns the wheel, drags and pinches on a surface into moves of a viewport. */
export class Gestures {
  /** Where each pressed pointer was last seen. */
  private readonly pointers = new Map<number, { x: number; y: number }>();
  private start = { x: 0, y: 0 };
  private dragging = false;
  private pinched = false;

  constructor(
    private readonly surface: HTMLElement,
    private readonly viewport: Viewport,
    private readonly handlers: GestureHandlers,
  ) {
    surface.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    surface.addEventListener('pointerdown', (event) => this.press(event));
    surface.addEventListener('pointermove', (event) => this.move(event));
    surface.addEventListener('pointerup', (event) => this.release(event));
    surface.addEventListener('pointercancel', (event) => this.release(event));
    surface.addEventListener('pointerleave', () => handlers.hover(null));
  }

  private fractionAt(clientX: number): number {
    return (clientX - this.surface.getBoundingClientRect().left) / this.surface.clientWidth;
  }

  private wheel(event: WheelEvent): void {
    if (!this.handlers.engaged()) return;
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    const { deltaX, deltaY } = event;
    if (event.ctrlKey || event.metaKey) {
      // A pinch on a touchpad arrives as many small steps with Ctrl, and a mouse wheel as a few large ones.
      const amount = Math.sign(deltaY) * Math.min(Math.abs(deltaY * scale), 40);
      this.viewport.zoom(Math.exp(-amount / 100), this.fractionAt(event.clientX));
    } else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
      this.viewport.pan(((deltaX || deltaY) * scale) / this.surface.clientWidth);
    } else {
      return;
    }
    event.preventDefault();
    this.handlers.hover(null);
  }

  private press(event: PointerEvent): void {
    const onScrollbar = this.fractionAt(event.clientX) > 1;
    if (event.button !== 0 || onScrollbar) return;
    this.surface.setPointerCapture(event.pointerId);
    this.start = { x: event.clientX, y: event.clientY };
    this.pointers.set(event.pointerId, this.start);
    this.pinched = this.pointers.size > 1;
    this.dragging = false;
  }

  private move(event: PointerEvent): void {
    const { clientX: x, clientY: y } = event;
    const last = this.pointers.get(event.pointerId);
    if (!last) {
      if (event.pointerType !== 'touch') this.handlers.hover(event);
      return;
    }
    this.dragging ||= Math.hypot(x - this.start.x, y - this.start.y) > DRAG_THRESHOLD;
    if (!this.dragging) return;
    this.handlers.hover(null);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, { x, y });
    if (other) {
      const spread = (from: number) => Math.max(20, Math.abs(from - other.x));
      this.viewport.zoom(spread(x) / spread(last.x), this.fractionAt(other.x));
    } else if (this.handlers.drag) {
      this.reportDrag(x, false);
    } else {
      this.viewport.pan((last.x - x) / this.surface.clientWidth);
      if (event.pointerType !== 'touch') this.surface.scrollTop += last.y - y;
    }
  }

  private release(event: PointerEvent): void {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    this.pointers.delete(event.pointerId);
    const cancelled = event.type === 'pointercancel' || this.pinched;
    if (this.dragging) this.reportDrag(cancelled ? this.start.x : last.x, true);
    else if (!cancelled) this.handlers.tap(event);
  }

  private reportDrag(x: number, finished: boolean): void {
    const [start, end] = [this.start.x, x].map((point) => this.viewport.at(this.fractionAt(point)));
    this.handlers.drag?.(start, end, finished);
  }
}

/** Zooms around `centre`, a fraction of the width, or pans. Returns whether the key was one of those. */
export function moveByKey(viewport: Viewport, key: string, centre?: number): boolean {
  if (key === '+' || key === '=') viewport.zoom(KEY_ZOOM, centre);
  else if (key === '-') viewport.zoom(1 / KEY_ZOOM, centre);
  else if (key === 'ArrowLeft') viewport.pan(-KEY_PAN);
  else if (key === 'ArrowRight') viewport.pan(KEY_PAN);
  else if (key === '0') viewport.glideTo(0, 1);
  else return false;
  return true;
}
