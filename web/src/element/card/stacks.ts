/** Draws one call stack, and the list of the heaviest paths to something. */
import { html, nothing, type TemplateResult } from 'lit';
import { join } from 'lit/directives/join.js';
import type { PathsReply, StackFrame } from '../../engine/protocol.js';
import { fileOf, formatEstimate, formatShare, formatWeight, plural } from '../../render/format.js';
import type { Store } from '../../state/store.js';
import { icon } from '../icons.js';
import { bar, functionLabel, tag } from '../labels.js';
import { copyTraceback } from './traceback.js';

type Path = PathsReply['stacks'][number];
type Frame = StackFrame & { otherLines?: number };
/** A frame, or the number of frames left out in its place. */
type Step = Frame | number;

/** Keeps the innermost frames, and those at `kept`, within `room` steps. */
function shorten(frames: Frame[], omitted: number, room: number, kept: number[] = []): Step[] {
  const firstInner = frames.length <= room ? 0 : frames.length - room + 1 + kept.length;
  const steps: Step[] = omitted > 0 ? [omitted] : [];
  frames.forEach((frame, index) => {
    const last = steps.at(-1);
    if (index >= Math.min(firstInner, frames.length - 2) || kept.includes(index)) steps.push(frame);
    else if (typeof last === 'number') steps[steps.length - 1] = last + 1;
    else steps.push(1);
  });
  return steps;
}

/** This is where a reader can change something. -1 if the stack has none. */
function lastOwnFrame(frames: Frame[]): number {
  return frames.findLastIndex((frame) => frame.kind === 'code' && !frame.library && fileOf(frame));
}

/**
 * The frames that are never left out of a path: where it parts from the heavier path most like it (the heaviest
 * parts from the next), and the last of the program's own.
 */
function landmarks({ frames }: Path, rivals: Path[]): number[] {
  const shared = (rival: Path) => {
    const firstOther = (key: 'function' | 'line') =>
      frames.findIndex((frame, index) => frame[key] !== rival.frames[index]?.[key]);
    return firstOther('function') < 0 ? firstOther('line') : firstOther('function');
  };
  const fork = Math.max(-1, ...rivals.map(shared));
  return [...new Set([fork, lastOwnFrame(frames)])].filter((index) => index >= 0);
}

function stepRow(step: Step, withSource: boolean): TemplateResult {
  if (typeof step === 'number') return html`<span class="step gap">⋮ ${plural(step, 'frame')}</span>`;
  const source = withSource && step.source?.trim();
  return html`<span class="step">
      ${functionLabel(step)}${step.otherLines ? html`<span class="others">+${plural(step.otherLines, 'line')}</span>` : nothing}
    </span>
    ${source ? html`<code class="step-source">${source}</code>` : nothing}`;
}

function stepChain(steps: Step[], stressed: Frame | undefined): TemplateResult {
  const name = (step: Step) =>
    typeof step === 'number' ? '…' : step === stressed ? html`<b>${step.name}</b>` : step.name;
  return html`<span class="chain">${join(steps.map(name), ' › ')}</span>`;
}

/** `sourceRows` is how many frames show their line of source: the innermost of those that have one. */
export function stackList(frames: Frame[], omitted: number, room: number, sourceRows: number): TemplateResult {
  const steps = shorten(
    frames,
    omitted,
    room,
    [lastOwnFrame(frames)].filter((index) => index >= 0),
  );
  const withSource = steps.filter((step) => typeof step !== 'number' && step.source).slice(-sourceRows);
  return html`<div class="stack">${steps.map((step) => stepRow(step, withSource.includes(step)))}</div>`;
}

export interface PathListOptions {
  /** The most steps to show of each path. */
  room: number;
  /** Each path is one run of names, without the function that they all end in. */
  brief?: boolean;
  /** The node that the reader is looking at already. */
  current?: number;
}

export function pathList(store: Store, reply: PathsReply, { room, brief, current }: PathListOptions): TemplateResult {
  const { stacks, unit, targetTotal, uncovered, count } = reply;
  const item = (path: Path, rank: number) => {
    const frames = brief && path.frames.length > 1 ? path.frames.slice(0, -1) : path.frames;
    const kept = landmarks(path, rank === 0 ? stacks.slice(1, 2) : stacks.slice(0, rank));
    const steps = shorten(frames, path.omitted, room, kept);
    const bounds = path.estimated && path.lower !== undefined && path.upper !== undefined;
    return html`<li>
      <button class="path" title="Show this path in the flame graph" @click=${() => store.showNode(store.tree('calls'), path.node)}>
        <span class="path-weight">
          <b>${formatShare(path.weight, targetTotal)}</b>${bar(path.weight, targetTotal, path)}
          <span>${formatEstimate(path.weight, unit, path.estimated)}</span>
          ${bounds ? html`<span class="bounds">(${formatWeight(path.lower ?? 0, unit)} to ${formatWeight(path.upper ?? 0, unit)})</span>` : nothing}
          ${path.node === current ? tag('this one') : nothing}
        </span>
        ${brief ? stepChain(steps, path.frames[kept[0]]) : steps.map((step) => stepRow(step, false))}
      </button>
      <button class="quiet copy" aria-label="Copy this path as a traceback" @click=${() => copyTraceback(store, path)}>
        ${icon('copy')}
      </button>
    </li>`;
  };
  const others = count - stacks.length;
  const rest = `${others > 0 ? plural(others, 'other path') : 'Other paths'}: ${formatShare(uncovered, targetTotal)} (${formatWeight(uncovered, unit)}) not shown`;
  const complete = others <= 0 && uncovered <= targetTotal * 1e-9;
  return html`<ol class="paths">${stacks.map(item)}</ol>
    <p class="uncovered">${stacks.length === 0 && complete ? 'No path was measured here.' : complete ? 'These paths cover all of it.' : rest}</p>`;
}
