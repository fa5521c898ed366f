import { html } from 'lit';
import type { Cost, FunctionSort, Totals, Unit } from '../../engine/protocol.js';
import { formatCount, formatEstimate, formatShare, UNKNOWN } from '../../render/format.js';
import type { Store } from '../../state/store.js';
import { css } from '../css.js';
import { change } from '../labels.js';
import type { Column } from './grid.js';

export type CostColumn<Row> = Column<Row> & { sortsBy?: FunctionSort };

/** A column of counts would only be crowded by the word "samples" in every row. */
function cellWeight(value: number, unit: Unit, estimated = false): string {
  return formatEstimate(value, unit, estimated && value > 0).replace(/ samples?$/, '');
}

/** A weight and its share of the total, over a bar. */
export function weightCell(value: number, { total, unit }: Totals, estimated = false): unknown {
  return html`<span class="fill ${estimated ? 'hatched' : ''}" ${css({ '--_fraction': String(Math.min(1, value / total || 0)) })}></span>
    <span class=${value === 0 ? 'zero' : ''}>${cellWeight(value, unit, estimated)}</span>
    <span class="share">${value === 0 ? '' : formatShare(value, total)}</span>`;
}

export function countCell(store: Store, count: number | null, estimated = false): unknown {
  if (count !== null) return `${estimated ? '≈ ' : ''}${formatCount(count)}`;
  return html`<span class="zero" title=${store.summary.whyNoCalls ?? 'The profile has no count for this.'}>${UNKNOWN}</span>`;
}

function comparisonColumns(title: string, part: 'self' | 'total'): CostColumn<Cost>[] {
  const before = (row: Cost) => row[`${part}Before`] ?? 0;
  return [
    {
      title: `${title} before`,
      look: 'number extra',
      cell: (row, { unit }) => cellWeight(before(row), unit, row.estimated),
    },
    {
      title: `${title} after`,
      look: 'number optional',
      sortsBy: part,
      cell: (row, { unit }) => cellWeight(row[part], unit, row.estimated),
    },
    {
      title: `${title} change`,
      look: 'number change',
      sortsBy: `${part}Change`,
      cell: (row, { unit }) => html`${row.estimated ? '≈ ' : ''}${change(before(row), row[part], unit)}`,
    },
  ];
}

/** The figures that trees and the function table have in common. */
export function costColumns(store: Store): CostColumn<Cost>[] {
  if (store.comparing) return [...comparisonColumns('Total', 'total'), ...comparisonColumns('Self', 'self')];
  const measured = store.summary.waits === 'measured';
  const running: CostColumn<Cost> = {
    title: 'Running',
    look: 'number extra',
    hint: 'The part of the total not spent waiting',
    cell: ({ total, waiting, estimated }, { unit }) => cellWeight(Math.max(0, total - waiting), unit, estimated),
  };
  const waiting: CostColumn<Cost> = {
    title: measured ? 'Waiting' : 'Waiting (inferred)',
    look: measured ? 'number optional' : 'number wide optional',
    hint: measured
      ? 'The part of the total spent waiting'
      : 'Spent in functions that are known to block. It was not measured.',
    sortsBy: 'waiting',
    cell: (row, { unit }) =>
      html`<span class=${row.waiting ? '' : 'zero'}>${cellWeight(row.waiting, unit, row.estimated)}</span>`,
  };
  return [
    {
      title: 'Total',
      look: 'weight',
      hint: 'In the function and all that it calls',
      sortsBy: 'total',
      cell: (row, totals) => weightCell(row.total, totals, row.estimated),
    },
    {
      title: 'Self',
      look: 'weight',
      hint: 'In the function itself',
      sortsBy: 'self',
      cell: (row, totals) => weightCell(row.self, totals, row.estimated),
    },
    ...(store.showsWaits ? (measured ? [running, waiting] : [waiting]) : []),
    {
      title: 'Calls',
      look: 'number optional',
      hint: store.summary.whyNoCalls ?? undefined,
      sortsBy: store.summary.whyNoCalls ? undefined : 'calls',
      cell: (row) => countCell(store, row.calls, row.estimated),
    },
  ];
}
