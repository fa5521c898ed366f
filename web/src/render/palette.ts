import type { FunctionRef } from '../engine/protocol.js';
import { baseName } from './format.js';
import { hashText } from './hash.js';

/** The style sheet's colours, for a canvas. */
export interface Palette {
  dark: boolean;
  font: string;
  background: string;
  text: string;
  muted: string;
  border: string;
  accent: string;
  running: string;
  waiting: string;
  unknown: string;
}

export function readPalette(element: Element): Palette {
  const style = getComputedStyle(element);
  const token = (name: string) => style.getPropertyValue(`--_${name}`).trim();
  return {
    dark: style.colorScheme === 'dark',
    font: style.fontFamily,
    background: token('background'),
    text: token('text'),
    muted: token('muted'),
    border: token('border'),
    accent: token('accent'),
    running: token('running'),
    waiting: token('waiting'),
    unknown: token('unknown'),
  };
}

const OWN_HUES = [24, 33, 16, 38, 28];
const LIBRARY_HUES = [210, 160, 252, 200, 130, 224, 270, 104, 174];
const GPU_HUE = 318;

export function isWait({ kind }: FunctionRef): boolean {
  return kind === 'wait' || kind === 'likelyWait';
}

/**
 * A package keeps its hue in every profile: warm for the program's own code and cool for libraries.
 * The file and the name vary the shade, so that neighbours differ. `waiting` is the share of time that fades it.
 */
export function functionColor(label: FunctionRef, dark: boolean, waiting = 0): string {
  if (label.kind === 'root' || label.kind === 'remainder' || isWait(label)) return neutralColor(dark);
  const shade = hashText(label.name);
  const lightness = (dark ? 31 - 5 * waiting : 74 + 8 * waiting) + (shade % 8) * (1 - waiting / 2);
  if (label.kind !== 'gpu' && !label.package && label.library) return `hsl(215 ${dark ? 16 : 26}% ${lightness + 2}%)`;
  const hues = label.library ? LIBRARY_HUES : OWN_HUES;
  const hue = label.kind === 'gpu' ? GPU_HUE : hues[hashText(label.package || label.name) % hues.length];
  const saturation =
    (label.library || label.kind === 'gpu' ? (dark ? 38 : hue < 180 ? 48 : hue > 240 ? 56 : 72) : dark ? 64 : 94) *
    (1 - 0.62 * waiting);
  // At one lightness, blue and violet look darker than the other hues.
  const lift = hue > 215 ? (dark ? 8 : 3) : 0;
  const fileTurn = label.library ? (hashText(baseName(label.file ?? '')) % 25) - 12 : 0;
  return `hsl(${hue + fileTurn + ((shade >>> 8) % 15) - 7} ${saturation.toFixed()}% ${lightness + lift}%)`;
}

export function neutralColor(dark: boolean): string {
  return dark ? 'hsl(222 10% 23%)' : 'hsl(220 14% 90%)';
}

/** Red for growth and blue for shrinkage. `change` runs from -1, vanished, to 1, new. */
export function changeColor(change: number, dark: boolean): string {
  const strength = Math.sqrt(Math.abs(change));
  if (strength < 0.1) return neutralColor(dark);
  const lightness = dark ? 24 + 18 * strength : 91 - 24 * strength;
  return `hsl(${change > 0 ? 4 : 214} ${((dark ? 65 : 95) * strength ** 0.35).toFixed()}% ${lightness.toFixed()}%)`;
}
