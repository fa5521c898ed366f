import type { TimelineReply, Unit } from '../engine/protocol.js';
import { prepareCanvas, type Size, stripes } from './canvas.js';
import { scaleFor } from './format.js';
import type { Palette } from './palette.js';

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

/** Stacks the states of each bucket. Running is solid and waiting is striped, so colour is not the only sign. */
export function paintTracks(
  canvas: HTMLCanvasElement,
  reply: TimelineReply,
  frame: TrackFrame,
  palette: Palette,
): void {
  const context = prepareCanvas(canvas, frame);
  const ratio = devicePixelRatio;
  const { running, unknown, waiting } = reply.columns;
  const tracks = running.length / frame.buckets;
  const room = (frame.trackHeight - 2 * TRACK_PADDING) * ratio;
  const edge = (bucket: number) =>
    Math.round((frame.left + ((frame.right - frame.left) * bucket) / frame.buckets) * ratio);
  const layers = [running, unknown, waiting].map((shares) => ({ shares, path: new Path2D() }));

  for (let track = 0; track < tracks; track++) {
    const floor = Math.round((frame.top + (track + 1) * frame.trackHeight - TRACK_PADDING) * ratio);
    for (let bucket = 0; bucket < frame.buckets; bucket++) {
      const left = edge(bucket);
      let filled = 0;
      for (const { shares, path } of layers) {
        const bottom = Math.round(filled * room);
        filled = Math.min(1, filled + shares[track * frame.buckets + bucket]);
        const height = Math.round(filled * room) - bottom;
        if (height > 0) path.rect(left, floor - bottom - height, edge(bucket + 1) - left, height);
      }
    }
  }
  [palette.running, palette.unknown, palette.waiting].forEach((color, layer) => {
    context.fillStyle = color;
    context.fill(layers[layer].path);
  });
  context.globalAlpha = 0.55;
  context.fillStyle = stripes(context, palette.background);
  context.fill(layers[2].path);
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
