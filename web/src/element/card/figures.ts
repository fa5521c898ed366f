import { html, nothing, type TemplateResult } from 'lit';
import type { Cost, FunctionRef, Totals } from '../../engine/protocol.js';
import { formatCount, formatEstimate, formatPlace, formatShare, formatWeight, UNKNOWN } from '../../render/format.js';
import type { Store } from '../../state/store.js';
import { bar, change, fateTag, swatch, tag } from '../labels.js';

type Figures = Cost & { primitiveCalls?: number | null };

/** As pstats has it: a recursive call is part of the call that started the recursion. */
export function costPerCall({ total, calls, primitiveCalls }: Figures): number | null {
  const count = primitiveCalls || calls;
  return count ? total / count : null;
}

export function heading(label: FunctionRef & Cost): TemplateResult {
  return html`<h2 class="title">
      ${swatch(label, label.estimated)}<span class="name">${label.kind === 'root' ? 'Everything shown' : label.name}</span>
      ${label.estimated ? tag('estimate') : nothing} ${fateTag(label)}
    </h2>
    <div class="place full">${formatPlace(label)}</div>`;
}

function figure(name: string, value: unknown, remark: unknown = nothing): TemplateResult {
  return html`<dt>${name}</dt><dd class="value">${value}</dd><dd class="remark">${remark}</dd>`;
}

function callFigures(store: Store, cost: Figures, { unit }: Totals): TemplateResult {
  const { calls, primitiveCalls } = cost;
  if (calls === null) return figure('Calls', UNKNOWN, store.summary.whyNoCalls ? 'not counted' : 'not known here');
  const primitive = primitiveCalls && primitiveCalls !== calls ? `${formatCount(primitiveCalls)} primitive` : nothing;
  const perCall = costPerCall(cost);
  return html`${figure('Calls', `${cost.estimated ? '≈ ' : ''}${formatCount(calls)}`, primitive)}
  ${perCall === null ? nothing : figure('Per call', formatEstimate(perCall, unit, cost.estimated))}`;
}

/** Total against self, running against waiting, before against after, and calls. */
export function figures(store: Store, cost: Figures, totals: Totals, { withSelf = true } = {}): TemplateResult {
  const { unit } = totals;
  const weight = (name: string, value: number, whole = totals.total) =>
    figure(
      name,
      formatEstimate(value, unit, cost.estimated && value > 0),
      html`${bar(value, whole, cost.estimated)}<span class="share">${formatShare(value, whole)}</span>`,
    );
  const compared = (name: string, before: number, after: number) =>
    figure(name, change(before, after, unit), `${formatWeight(before, unit)} → ${formatWeight(after, unit)}`);
  const { total, self, waiting, lower, upper, totalBefore, selfBefore = 0 } = cost;
  const inferred = store.summary.waits === 'inferred';
  return html`<dl class="figures">
    ${
      totalBefore === undefined
        ? [weight('Total', total), withSelf ? weight('Self', self) : nothing]
        : [compared('Total', totalBefore, total), withSelf ? compared('Self', selfBefore, self) : nothing]
    }
    ${
      cost.estimated && lower !== undefined && upper !== undefined
        ? html`<dt>Bounds</dt><dd class="range">the total is from ${formatWeight(lower, unit)} to ${formatWeight(upper, unit)}</dd>`
        : nothing
    }
    ${store.showsWaits && !inferred ? [weight('Running', Math.max(0, total - waiting)), weight('Waiting', waiting)] : nothing}
    ${store.showsWaits && inferred && waiting > 0 ? figure('Waiting', formatWeight(waiting, unit), 'inferred from names') : nothing}
    ${callFigures(store, cost, totals)}
  </dl>`;
}
