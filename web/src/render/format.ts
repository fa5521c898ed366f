/** Numbers and places as the reader sees them. */
import type { FunctionRef, Metric, Unit } from '../engine/protocol.js';

/** Stands where the profile does not know. */
export const UNKNOWN = '—';

export const METRIC_NAMES: Record<Metric, string> = { wall: 'Wall', cpu: 'CPU', memory: 'Memory', gpu: 'GPU' };

const SCALES: Record<Unit, [number, string][]> = {
  seconds: [
    [1, 's'],
    [1e-3, 'ms'],
    [1e-6, 'µs'],
    [1e-9, 'ns'],
  ],
  bytes: [
    [2 ** 30, 'GiB'],
    [2 ** 20, 'MiB'],
    [2 ** 10, 'KiB'],
    [1, 'B'],
  ],
  samples: [[1, 'samples']],
};

/** Much cheaper on first use than Intl, whose start-up would delay the first picture. */
export function formatCount(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** The largest multiple of a unit that is no more than `value`, and its symbol. */
export function scaleFor(value: number, unit: Unit): [number, string] {
  const scales = SCALES[unit];
  return scales.find(([size]) => Math.abs(value) >= size * 0.9995) ?? scales[scales.length - 1];
}

export function formatWeight(value: number, unit: Unit): string {
  if (value === 0) return '0';
  if (unit === 'samples' && Number.isInteger(value)) return plural(value, 'sample');
  const [size, symbol] = scaleFor(value, unit);
  const scaled = value / size;
  if (unit === 'bytes') return `${scaled.toFixed(size === 1 ? 0 : 1)} ${symbol}`;
  return `${scaled >= 99.95 ? formatCount(scaled) : scaled.toFixed(scaled >= 9.995 ? 1 : 2)} ${symbol}`;
}

export function formatEstimate(value: number, unit: Unit, estimated: boolean): string {
  return `${estimated ? '≈ ' : ''}${formatWeight(value, unit)}`;
}

/** Never rounds a part to nothing or to the whole. */
export function formatShare(part: number, whole: number): string {
  if (whole <= 0) return UNKNOWN;
  const percent = (100 * part) / whole;
  if (percent <= 0) return '0%';
  if (percent < 0.05) return '<0.1%';
  if (Math.abs(percent - 100) < 1e-6) return '100%';
  return percent >= 99.95 && percent < 100 ? '>99.9%' : `${percent.toFixed(1)}%`;
}

export function formatChange(before: number, after: number, unit: Unit): string {
  if (before === after) return '0';
  return `${after > before ? '+' : '−'}${formatWeight(Math.abs(after - before), unit)}`;
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Null for built-ins, which pstats files place in `~`. */
export function fileOf({ file }: Pick<FunctionRef, 'file'>): string | null {
  return file && file !== '~' ? file : null;
}

export function formatPlace(place: Pick<FunctionRef, 'file' | 'line'>): string {
  const file = fileOf(place);
  return file ? `${file}${place.line ? `:${place.line}` : ''}` : '';
}

/** The file's name and line, with its folder if it is inside a package: a bare `util.py` could be anyone's. */
export function formatShortPlace(place: Pick<FunctionRef, 'file' | 'line'> & Partial<FunctionRef>): string {
  const parts = formatPlace(place).split(/[/\\]/);
  const inPackage = place.library && parts.slice(0, -1).includes(place.package ?? '');
  return parts.slice(inPackage || parts.at(-1)?.startsWith('__') ? -2 : -1).join('/');
}
