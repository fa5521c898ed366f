import { html, nothing, type TemplateResult } from 'lit';
import { join } from 'lit/directives/join.js';
import type { Cost, FunctionRef, FunctionRow, Totals } from '../../engine/protocol.js';
import { formatCount, formatEstimate, formatPlace, formatShare, formatWeight, UNKNOWN } from '../../render/format.js';
import type { Store } from '../../state/store.js';
import { type BarLook, bar, change, fateTag, swatch, tag } from '../labels.js';

const LONGEST_HEADING = 1000;

type Figures = Cost & Partial<Pick<FunctionRow, 'primitiveCalls' | 'perCall'>>;

/** Lets a long name or path wrap after its dots and slashes. */
function breakable(text: string): unknown {
  return join(text.slice(0, LONGEST_HEADING).split(/(?<=[./\\])/), html`<wbr />`);
}

export function heading(label: FunctionRef & Cost): TemplateResult {
  return html`<h2 class="title">
      ${swatch(label, label.estimated)}<span class="name">${label.kind === 'root' ? 'Everything shown' : breakable(label.name)}</span>
      ${label.estimated ? tag('estimate') : nothing} ${fateTag(label)}
    </h2>
    <div class="place full">${breakable(formatPlace(label))}</div>`;
}

function figure(name: string, value: unknown, remark: unknown = nothing): TemplateResult {
  return html`<dt>${name}</dt><dd class="value">${value}</dd><dd class="remark">${remark}</dd>`;
}

function callFigures(store: Store, cost: Figures, { unit }: Totals): TemplateResult {
  const { calls, primitiveCalls } = cost;
  if (calls === null) return figure('Calls', UNKNOWN, store.summary.whyNoCalls ? 'not counted' : 'not known here');
  const primitive = primitiveCalls && primitiveCalls !== calls ? `${formatCount(primitiveCalls)} primitive` : nothing;
  // The calls of one node are never recursive, so the engine has no figure of its own for them.
  const perCall = cost.perCall ?? (calls > 0 ? cost.total / calls : null);
  return html`${figure('Calls', `${cost.estimated ? '≈ ' : ''}${formatCount(calls)}`, primitive)}
  ${perCall === null ? nothing : figure('Per call', formatEstimate(perCall, unit, cost.estimated))}`;
}

function weightFigure(name: string, value: number, { total, unit }: Totals, look: BarLook): TemplateResult {
  const share = html`${bar(value, total, look)}<span class="share">${formatShare(value, total)}</span>`;
  return figure(name, formatEstimate(value, unit, Boolean(look.estimated) && value > 0), share);
}

function mainFigure(name: string, part: 'total' | 'self', cost: Cost, totals: Totals): TemplateResult {
  const [before, after] = [cost[`${part}Before`], cost[part]];
  if (before === undefined) return weightFigure(name, after, totals, cost);
  const both = [before, after].map((value) => formatEstimate(value, totals.unit, cost.estimated));
  return figure(name, change(before, after, totals.unit), both.join(' → '));
}

function boundsFigure({ estimated, lower, upper }: Cost, { unit }: Totals): unknown {
  if (!estimated || lower === undefined || upper === undefined) return nothing;
  return html`<dt>Bounds</dt>
    <dd class="range">the total is from ${formatWeight(lower, unit)} to ${formatWeight(upper, unit)}</dd>`;
}

function waitFigures(store: Store, { total, waiting, estimated }: Cost, totals: Totals): unknown {
  if (!store.showsWaits) return nothing;
  if (store.summary.waits === 'inferred') {
    const amount = formatEstimate(waiting, totals.unit, estimated);
    return waiting > 0 ? figure('Waiting', amount, 'probably: inferred from names') : nothing;
  }
  if (waiting === 0) return figure('Waiting', '0', total > 0 ? 'running in every sample' : nothing);
  return [
    weightFigure('Running', Math.max(0, total - waiting), totals, { estimated }),
    weightFigure('Waiting', waiting, totals, { estimated, waits: true }),
  ];
}

/** Total against self, running against waiting, before against after, and calls. */
export function figures(store: Store, cost: Figures, totals: Totals, { withSelf = true } = {}): TemplateResult {
  return html`<dl class="figures">
    ${mainFigure('Total', 'total', cost, totals)} ${withSelf ? mainFigure('Self', 'self', cost, totals) : nothing}
    ${boundsFigure(cost, totals)} ${waitFigures(store, cost, totals)} ${callFigures(store, cost, totals)}
  </dl>`;
}
