import type { TimelineReply, Unit } from '../engine/protocol.js';
import { prepareCanvas, type Size, stripes } from './canvas.js';
import { scaleFor } from './format.js';
import { functionColor, type Palette } from './palette.js';

/** Where the tracks of a reply lie on a canvas, in CSS pixels. */
export interface TrackFrame extends Size {
  buckets: number;
  /** Where the reply's first bucket starts and its last one ends. They move while the next reply is on its way. */
  left: number;
  right: number;
  top: number;
  trackHeight: number;
}

const TRACK_PADDING = 3;

/**
 * Stacks the states of each bucket. Running is solid and waiting is striped, so colour is not the only sign.
 * Where the file does not know a thread's state, the colour is that of the function it was in.
 */
export function paintTracks(
  canvas: HTMLCanvasElement,
  reply: TimelineReply,
  frame: TrackFrame,
  palette: Palette,
): void {
  const context = prepareCanvas(canvas, frame);
  const ratio = devicePixelRatio;
  const { running, unknown, waiting, label } = reply.columns;
  const tracks = running.length / frame.buckets;
  const room = (frame.trackHeight - 2 * TRACK_PADDING) * ratio;
  const edge = (bucket: number) =>
    Math.round((frame.left + ((frame.right - frame.left) * bucket) / frame.buckets) * ratio);
  const labelColors = reply.labels.map((leaf) => functionColor(leaf, palette.dark));
  const waits = new Path2D();

  for (let track = 0; track < tracks; track++) {
    const floor = Math.round((frame.top + (track + 1) * frame.trackHeight - TRACK_PADDING) * ratio);
    for (let bucket = 0; bucket < frame.buckets; bucket++) {
      const cell = track * frame.buckets + bucket;
      const left = edge(bucket);
      const width = edge(bucket + 1) - left;
      const level = (share: number) => floor - Math.round(Math.min(1, share) * room);
      const runningTop = level(running[cell]);
      const unknownTop = level(running[cell] + unknown[cell]);
      const waitingTop = level(running[cell] + unknown[cell] + waiting[cell]);
      if (runningTop < floor) {
        context.fillStyle = palette.running;
        context.fillRect(left, runningTop, width, floor - runningTop);
      }
      if (unknownTop < runningTop) {
        context.fillStyle = (reply.threads.length > 0 && labelColors[label[cell]]) || palette.unknown;
        context.fillRect(left, unknownTop, width, runningTop - unknownTop);
      }
      if (waitingTop < unknownTop) waits.rect(left, waitingTop, width, unknownTop - waitingTop);
    }
  }
  context.fillStyle = palette.waiting;
  context.fill(waits);
  context.globalAlpha = 0.55;
  context.fillStyle = stripes(context, palette.background);
  context.fill(waits);
  context.globalAlpha = 1;
}

/** About `count` round values between two points of an axis, with enough digits to tell them apart. */
export function axisTicks(from: number, to: number, count: number, unit: Unit): { value: number; text: string }[] {
  const [size, symbol] = scaleFor(to, unit);
  const rough = (to - from) / size / Math.max(1, count);
  if (!(rough > 0)) return [];
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const digits = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const first = Math.ceil(from / size / step);
  return Array.from({ length: Math.floor(to / size / step) - first + 1 }, (_, index) => {
    const scaled = (first + index) * step;
    return { value: scaled * size, text: `${scaled.toFixed(digits)} ${symbol}` };
  });
}
