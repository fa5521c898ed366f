import { BoxFlag, type FlameReply, type FunctionRef } from '../engine/protocol.js';
import { prepareCanvas, type Size, stripes } from './canvas.js';
import { formatWeight } from './format.js';
import { changeColor, functionColor, isWait, neutralColor, type Palette } from './palette.js';

/** In CSS pixels. */
export const FLAME_ROW_HEIGHT = 21;
const FONT_SIZE = 12;
const TEXT_PADDING = 5;
const NARROWEST_LABEL = 32;
const LONGEST_NAME = 300;
/** A smaller change than this, about 10%, gets no arrow. */
const NOTABLE_CHANGE = 0.05;

/** Where a graph lies on its canvas. */
export interface FlameFrame extends Size {
  from: number;
  to: number;
  /** The CSS pixels of rows that lie before the first visible one. */
  scroll: number;
  /** The root is at the bottom. */
  upward: boolean;
}

export interface FlameStyle {
  palette: Palette;
  comparing: boolean;
  searching: boolean;
  byLine: boolean;
  /** Its boxes are underlined. */
  selectedFunction: number | null;
}

export function rowTop(frame: FlameFrame, depth: number): number {
  const offset = depth * FLAME_ROW_HEIGHT - frame.scroll;
  return frame.upward ? frame.height - offset - FLAME_ROW_HEIGHT : offset;
}

/** The index of the box at a point in CSS pixels, or -1. */
export function boxAt({ columns }: FlameReply, frame: FlameFrame, left: number, top: number): number {
  const depth = Math.floor(((frame.upward ? frame.height - top : top) + frame.scroll) / FLAME_ROW_HEIGHT);
  const x = frame.from + (left / frame.width) * (frame.to - frame.from);
  let low = 0;
  for (let high = columns.x.length; low < high; ) {
    const middle = (low + high) >>> 1;
    const before = columns.depth[middle] < depth || (columns.depth[middle] === depth && columns.x[middle] <= x);
    if (before) low = middle + 1;
    else high = middle;
  }
  const box = low - 1;
  return box >= 0 && columns.depth[box] === depth && x < columns.x[box] + columns.width[box] ? box : -1;
}

/** What is left of a name in a narrow box: a wait's reason, or a function without its class or cProfile's wording. */
function shortName({ name, kind }: FunctionRef): string {
  if (kind === 'wait') return name.replace(/^\[waiting: (.*)\]$/, '[$1]');
  const builtIn = /^<(?:built-in method (?:\w+\.)*|method ')(\w+)(?:>|' of )/.exec(name);
  return builtIn?.[1] ?? name.replace(/^[\w.<>]+\.(?=[a-z_]\w*$)/, '');
}

function caption({ labels, columns, total, unit }: FlameReply, box: number, style: FlameStyle, short: boolean): string {
  const label = labels[columns.label[box]];
  if (label.kind === 'root') return `all, ${formatWeight(total, unit)}`;
  const change = columns.change[box];
  const arrow = Math.abs(change) < NOTABLE_CHANGE ? '' : change > 0 ? '▲ ' : '▼ ';
  const fate = change === 1 ? ' (new)' : change === -1 ? ' (gone)' : '';
  const fold = columns.flags[box] & BoxFlag.folded ? '⊞ ' : '';
  const line = style.byLine && label.line ? `:${label.line}` : '';
  const name = short && label.name.length <= LONGEST_NAME ? shortName(label) : label.name.slice(0, LONGEST_NAME);
  return `${arrow}${fold}${name.replaceAll('.<locals>.', '.')}${line}${fate}`;
}

const MOST_MEASURED_TEXTS = 4000;
const measuredTexts = new Map<string, number>();

/** A pan or a zoom draws the same texts in every frame. */
function textWidth(context: CanvasText, font: string, text: string): number {
  const key = font + text;
  const width = measuredTexts.get(key) ?? context.measureText(text).width;
  if (measuredTexts.size >= MOST_MEASURED_TEXTS) measuredTexts.clear();
  measuredTexts.set(key, width);
  return width;
}

/** Finding and opening a font takes tens of milliseconds, which are better spent while the engine reads a file. */
export function loadFlameFont(element: Element): void {
  const context = measuredTexts.size === 0 && new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) return;
  const font = `${FONT_SIZE * devicePixelRatio}px ${getComputedStyle(element).fontFamily}`;
  context.font = font;
  textWidth(context, font, 'all…');
}

/** Cuts a text by its average letter, which is far cheaper than measuring each candidate. */
function fitText(widthOf: (text: string) => number, textOf: (short: boolean) => string, room: number): string {
  const full = textOf(false);
  if (widthOf(full) <= room) return full;
  const text = textOf(true);
  const width = widthOf(text);
  if (width <= room) return text;
  const length = Math.floor((text.length * room) / width - 1.5);
  return length < 3 ? '' : `${text.slice(0, length)}…`;
}

const busyColors = { light: new WeakMap<FunctionRef, string>(), dark: new WeakMap<FunctionRef, string>() };

/** Keeps a colour as the canvas spells it, which is the quickest for it to read again. */
function busyColor(context: CanvasFillStrokeStyles, label: FunctionRef, dark: boolean): string {
  const known = busyColors[dark ? 'dark' : 'light'];
  let color = known.get(label);
  if (!color) {
    context.strokeStyle = functionColor(label, dark);
    color = context.strokeStyle;
    known.set(label, color);
  }
  return color;
}

export function paintFlame(canvas: HTMLCanvasElement, reply: FlameReply, frame: FlameFrame, style: FlameStyle): void {
  const context = prepareCanvas(canvas, frame);
  const { palette } = style;
  const { columns, labels } = reply;
  const ratio = devicePixelRatio;
  const gap = Math.max(1, Math.floor(ratio));
  const scale = canvas.width / (frame.to - frame.from);
  const fontOf = (variant: string) => `${variant} ${FONT_SIZE * ratio}px ${palette.font}`;
  let font = '';
  const widthOf = (text: string) => textWidth(context, font, text);
  context.textBaseline = 'middle';
  context.textRendering = 'optimizeSpeed';

  const colorOf = (box: number): string => {
    if (style.comparing) return changeColor(columns.change[box], palette.dark);
    if (columns.flags[box] & BoxFlag.narrow) return neutralColor(palette.dark);
    const label = labels[columns.label[box]];
    if (columns.waiting[box] > 0.05) return functionColor(label, palette.dark, columns.waiting[box]);
    return busyColor(context, label, palette.dark);
  };

  const hatched: { left: number; right: number; top: number; height: number }[] = [];
  const marked = [];
  let lastColor = '';
  for (let box = 0; box < columns.x.length; box++) {
    const cssTop = rowTop(frame, columns.depth[box]);
    const left = Math.max(0, Math.round((columns.x[box] - frame.from) * scale));
    const right = Math.min(canvas.width + gap, Math.round((columns.x[box] + columns.width[box] - frame.from) * scale));
    if (cssTop <= -FLAME_ROW_HEIGHT || cssTop >= frame.height || right <= left) continue;
    const top = Math.round(cssTop * ratio);
    const height = Math.round((cssTop + FLAME_ROW_HEIGHT) * ratio) - top - gap;
    const width = right - left > 2 * gap ? right - left - gap : right - left;
    const flags = columns.flags[box];
    const matched = (flags & BoxFlag.matched) !== 0;
    const faded = style.searching && !matched;

    if (style.searching) context.globalAlpha = faded ? 0.25 : 1;
    const color = colorOf(box);
    if (color !== lastColor) context.fillStyle = color;
    lastColor = color;
    context.fillRect(left, top, width, height);
    if (flags & BoxFlag.estimated) {
      const run = hatched.at(-1);
      if (run?.top === top && left <= run.right) run.right = right;
      else hatched.push({ left, right, top, height });
    }
    const named = width >= NARROWEST_LABEL * ratio && !(flags & BoxFlag.narrow);
    const selected = style.selectedFunction !== null && labels[columns.label[box]].function === style.selectedFunction;
    const underlined = matched || (selected && !(flags & BoxFlag.narrow));
    if (named || underlined) marked.push({ box, left, top, width, height, matched, faded, named, underlined });
  }
  context.globalAlpha = 1;

  // A pattern is slow to set up, so neighbours are hatched together.
  if (hatched.length > 0)
    context.fillStyle = stripes(context, palette.dark ? 'rgb(0 0 0 / 38%)' : 'rgb(255 255 255 / 50%)');
  for (const { left, right, top, height } of hatched) context.fillRect(left, top, right - left, height);

  for (const { box, left, top, width, height, matched, faded, named, underlined } of marked) {
    const label = labels[columns.label[box]];
    if (named) {
      const wanted = fontOf(matched ? '600' : isWait(label) ? 'italic' : '');
      if (wanted !== font) context.font = wanted;
      font = wanted;
      const room = width - 2 * TEXT_PADDING * ratio;
      context.fillStyle = faded || label.kind === 'wait' ? palette.muted : palette.text;
      const text = fitText(widthOf, (short) => caption(reply, box, style, short), room);
      context.fillText(text, left + TEXT_PADDING * ratio, top + height / 2 + ratio / 2, room);
    }
    if (underlined) {
      context.fillStyle = palette.accent;
      context.fillRect(left, top + height - 2 * gap, width, 2 * gap);
    }
  }
}
