import { html } from 'lit';
import type { FunctionRow, FunctionSort } from '../../engine/protocol.js';
import { fileOf, formatWeight } from '../../render/format.js';
import type { CardTarget } from '../../state/card-state.js';

import { fateTag, functionLabel } from '../labels.js';
import { defineOnce } from '../panel.js';
import { type CostColumn, costColumns, countCell } from './cost-columns.js';
import { Grid, type Page } from './grid.js';

@defineOnce('truestack-function-table')
export class FunctionTable extends Grid<FunctionRow> {
  protected override context() {
    const { scope, sort, search, state } = this.store;
    return { scope, sort, search, ascending: state.ascending };
  }

  protected override describe() {
    const empty = this.store.search ? 'No function matches the search.' : 'Nothing was measured here.';
    return { role: 'grid' as const, label: 'Functions', empty };
  }

  protected override async fetchPage(offset: number, limit: number): Promise<Page<FunctionRow>> {
    const reply = await this.store.askSearching('functions', { ...this.context(), offset, limit });
    return { ...reply, rows: reply.functions };
  }

  protected override selection(): unknown {
    return this.store.state.selected;
  }

  protected override async findSelectedRow(): Promise<number | null> {
    const find = this.store.state.selected;
    if (find === null) return null;
    return (await this.store.askSearching('functions', { ...this.context(), offset: 0, limit: 1, find })).found;
  }

  protected override select(row: FunctionRow): void {
    this.store.selectFunction(row.function);
  }

  protected override cardTarget(row: FunctionRow): CardTarget | null {
    return row.function === null ? null : { kind: 'function', function: row.function };
  }

  protected override open(row: FunctionRow): void {
    this.store.act(() => this.store.update({ view: fileOf(row) ? 'source' : 'neighbors' }));
  }

  private sortBy(sort: FunctionSort): void {
    const { store } = this;
    store.update({ sort, ascending: sort === store.sort ? !store.state.ascending : sort === 'name' });
    this.surface.scrollTop = 0;
  }

  protected override handleKey(key: string): boolean {
    const { sort } = this.store;
    const sorts = this.columns().flatMap(({ sortsBy }) => sortsBy ?? []);
    if (key === 's') this.sortBy(sorts[(sorts.indexOf(sort) + 1) % sorts.length]);
    else if (key === 'i') this.sortBy(sort);
    else return false;
    return true;
  }

  private callColumns(): CostColumn<FunctionRow>[] {
    const { store } = this;
    if (store.comparing || store.summary.whyNoCalls) return [];
    return [
      {
        title: 'Primitive',
        look: 'number extra',
        hint: 'Calls that were not made through recursion',
        cell: (row) => countCell(store, row.primitiveCalls),
      },
      {
        title: 'Per call',
        look: 'number optional',
        hint: 'The total for each primitive call',
        sortsBy: 'perCall',
        cell: ({ perCall }, { unit }) => (perCall === null ? countCell(store, null) : formatWeight(perCall, unit)),
      },
    ];
  }

  protected override columns(): CostColumn<FunctionRow>[] {
    const { store } = this;
    const name: CostColumn<FunctionRow> = {
      title: 'Function',
      look: 'label',
      sortsBy: 'name',
      cell: (row) => html`${functionLabel(row)}${fateTag(row)}`,
    };
    const direction = store.state.ascending ? 'ascending' : 'descending';
    return [...costColumns(store), ...this.callColumns(), name].map((column) => {
      const { sortsBy } = column;
      if (!sortsBy) return column;
      return { ...column, sorted: sortsBy === store.sort ? direction : undefined, sort: () => this.sortBy(sortsBy) };
    });
  }
}
