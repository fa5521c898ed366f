/** Small pieces of markup that tables, cards and the side panel share. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Cost, FunctionRef, Unit } from '../engine/protocol.js';
import { formatChange, formatShortPlace } from '../render/format.js';
import { functionColor } from '../render/palette.js';
import { css, percent } from './css.js';

export function swatch(label: FunctionRef, estimated = false): TemplateResult {
  const colors = { '--_light': functionColor(label, false), '--_dark': functionColor(label, true) };
  return html`<span class="swatch ${estimated ? 'hatched' : ''}" ${css(colors)}></span>`;
}

export function tag(text: string): TemplateResult {
  return html`<span class="tag">${text}</span>`;
}

export function functionLabel(label: FunctionRef, estimated = false): TemplateResult {
  return html`${swatch(label, estimated)}<span class="name ${label.kind}">${label.name}</span>
    ${label.kind === 'likelyWait' ? tag('probably waiting') : nothing}
    <span class="place" >${formatShortPlace(label)}</span>`;
}

/** When comparing, says that a function ran in only one of the two profiles. */
export function fateTag({ total, totalBefore }: Cost): TemplateResult | typeof nothing {
  if (totalBefore === undefined || (totalBefore === 0) === (total === 0)) return nothing;
  return tag(total === 0 ? 'gone' : 'new');
}

export function change(before: number, after: number, unit: Unit): TemplateResult {
  const direction = after > before ? 'grew' : after < before ? 'shrank' : '';
  return html`<span class=${direction}>${formatChange(before, after, unit)}</span>`;
}

export interface BarLook {
  estimated?: boolean;
  waits?: boolean;
}

export function bar(part: number, whole: number, { estimated, waits }: BarLook): TemplateResult {
  return html`<span class="bar ${estimated ? 'hatched' : ''} ${waits ? 'waits' : ''}" ${css({ '--_share': percent(part / whole) })}></span>`;
}
