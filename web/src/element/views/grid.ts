import { html, nothing, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Totals } from '../../engine/protocol.js';
import { clamp } from '../../render/canvas.js';
import type { CardTarget } from '../../state/card-state.js';
import { isBrowserKey } from '../commands.js';
import { css, px } from '../css.js';
import { Query } from '../panel.js';
import { SizeWatcher } from '../size-watcher.js';
import { ViewPanel } from './view-panel.js';

const ROW_HEIGHT = 24;
const HEAD_HEIGHT = 28;
/** Rows are fetched in blocks, so that most scrolling needs no request. */
const ROW_BLOCK = 20;
/** Rows drawn past each edge, for a scroll that runs ahead of the page. */
const SPARE_ROWS = 6;

export interface Column<Row> {
  title: string;
  /** Class names, which set its width and when it gives way to the others. */
  look: string;
  hint?: string;
  cell(row: Row, totals: Totals): unknown;
  sorted?: 'ascending' | 'descending';
  sort?(): void;
}

export interface Page<Row> extends Totals {
  count: number;
  rows: Row[];
}

/** A table of any length, of which only the visible rows are fetched and drawn. */
export abstract class Grid<Row> extends ViewPanel {
  protected readonly size = new SizeWatcher(this, '.surface');
  private scrolled = 0;
  private revealedKey = '';
  private rowToReveal: number | null = null;

  /** Everything that the rows depend on. */
  protected abstract context(): unknown;
  protected abstract fetchPage(offset: number, limit: number): Promise<Page<Row>>;
  protected abstract columns(): Column<Row>[];
  protected abstract cardTarget(row: Row): CardTarget | null;
  /** Identifies what is selected. The table scrolls to it when this changes. */
  protected abstract selection(): unknown;
  protected abstract findSelectedRow(): Promise<number | null>;
  protected abstract select(row: Row): unknown;
  protected abstract describe(): { role: 'grid' | 'treegrid'; label: string; empty: string };

  protected readonly page: Query<{ context: unknown; offset: number; limit: number }, Page<Row>> = new Query(
    this,
    () => {
      // The first rows to fetch are those around the selected one.
      if (!this.size.measured || !this.cursor.settled) return null;
      const offset = Math.max(0, Math.floor(this.scrolled / ROW_HEIGHT / ROW_BLOCK) - 1) * ROW_BLOCK;
      return { context: this.context(), offset, limit: Math.ceil(this.size.height / ROW_HEIGHT) + 3 * ROW_BLOCK };
    },
    ({ offset, limit }) => this.fetchPage(offset, limit),
  );

  private readonly cursor = new Query(
    this,
    () => ({ context: this.context(), selection: JSON.stringify(this.selection()) }),
    () => this.findSelectedRow(),
    (index, { selection }) => {
      if (selection !== this.revealedKey) this.rowToReveal = index;
      this.revealedKey = selection;
      if (!this.page.settled) this.scrolled = Math.max(0, (index ?? 0) * ROW_HEIGHT - this.size.height / 3);
    },
  );

  protected get surface(): HTMLElement {
    return this.child('.surface');
  }

  /** The rows that are in sight, of those that have arrived. */
  protected get visibleRows(): Row[] {
    const first = Math.floor(this.scrolled / ROW_HEIGHT) - (this.page.question?.offset ?? 0);
    return this.page.answer?.rows.slice(Math.max(0, first), first + this.size.height / ROW_HEIGHT + 1) ?? [];
  }

  protected rowAttributes(_row: Row): { look?: string; level?: number; expanded?: boolean; heat?: number } {
    return {};
  }

  /** Returns whether the key is one of this table's own. */
  protected handleKey(_key: string): boolean {
    return false;
  }

  /** What a double click does. */
  protected open(_row: Row): void {}

  protected renderAbove(): unknown {
    return nothing;
  }

  protected async selectedRow(): Promise<{ row: Row; index: number } | null> {
    const index = await this.findSelectedRow();
    const row = index === null ? undefined : (await this.fetchPage(index, 1)).rows[0];
    return index === null || !row ? null : { row, index };
  }

  override async showCard(pinned: boolean): Promise<void> {
    const selected = await this.selectedRow();
    if (!selected) return;
    this.reveal(selected.index);
    const { right, top } = this.surface.getBoundingClientRect();
    const clientY = top + HEAD_HEIGHT + (selected.index + 0.5) * ROW_HEIGHT - this.surface.scrollTop;
    this.store.card[pinned ? 'pin' : 'hover'](this.cardTarget(selected.row), { clientX: right - 120, clientY });
  }

  /** A row just out of sight comes in at the edge, and one far away comes to the upper middle. */
  protected reveal(index: number): void {
    const { surface } = this;
    const room = surface.clientHeight - HEAD_HEIGHT;
    const top = index * ROW_HEIGHT;
    const nearest = clamp(surface.scrollTop, top + ROW_HEIGHT - room, top);
    surface.scrollTop = Math.abs(nearest - surface.scrollTop) > 2 * ROW_HEIGHT ? top - room / 3 : nearest;
  }

  protected scrollToRow(index: number): void {
    this.surface.scrollTop = index * ROW_HEIGHT;
  }

  protected async moveBy(rows: number): Promise<void> {
    const from = await this.findSelectedRow();
    const last = (this.page.answer?.count ?? 1) - 1;
    const [row] = (await this.fetchPage(clamp((from ?? -1) + rows, 0, last), 1)).rows;
    if (row) await this.select(row);
  }

  private onKey(event: KeyboardEvent): void {
    if (isBrowserKey(event) || event.target !== this.surface) return;
    const screenful = Math.floor(this.size.height / ROW_HEIGHT) - 2;
    const moves = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: screenful,
      PageUp: -screenful,
      Home: -Infinity,
      End: Infinity,
    };
    const rows = moves[event.key as keyof typeof moves];
    if (rows !== undefined) this.store.act(() => this.moveBy(rows));
    else if (event.key === 'Enter') this.store.act(() => this.showCard(true));
    else if (!this.handleKey(event.key)) return;
    this.store.card.leave();
    event.preventDefault();
  }

  protected onClick(row: Row, event: MouseEvent): void {
    this.store.act(async () => {
      await this.select(row);
      if ((event as PointerEvent).pointerType === 'touch') this.store.card.pin(this.cardTarget(row), event);
    });
  }

  private onScroll(): void {
    this.scrolled = this.surface.scrollTop;
    this.requestUpdate();
  }

  private renderHeader({ title, look, hint, sorted, sort }: Column<Row>): TemplateResult {
    const arrow = sorted ? html`<span aria-hidden="true">${sorted === 'ascending' ? '↑' : '↓'}</span>` : nothing;
    return html`<div role="columnheader" class="cell ${look}" title=${ifDefined(hint)} aria-sort=${ifDefined(sorted)}>
      ${sort ? html`<button class="quiet" @click=${sort}>${title}${arrow}</button>` : title}
    </div>`;
  }

  private renderRow(row: Row, index: number, columns: Column<Row>[], totals: Totals): TemplateResult {
    const { card } = this.store;
    const { look = '', level, expanded, heat = 0 } = this.rowAttributes(row);
    const pin = (event: MouseEvent) => {
      event.preventDefault();
      card.pin(this.cardTarget(row), event);
    };
    return html`<div
      role="row"
      id="row-${index}"
      class="row ${look}"
      aria-rowindex=${index + 2}
      aria-selected=${index === this.cursor.answer}
      aria-level=${ifDefined(level)}
      aria-expanded=${ifDefined(expanded)}
      ${css({ '--_heat': String(heat) })}
      @click=${(event: MouseEvent) => this.onClick(row, event)}
      @dblclick=${() => this.open(row)}
      @contextmenu=${pin}
      @pointermove=${(event: PointerEvent) => event.pointerType === 'touch' || card.hover(this.cardTarget(row), event)}
    >${columns.map((column) => html`<div role="gridcell" class="cell ${column.look}">${column.cell(row, totals)}</div>`)}</div>`;
  }

  protected override render(): TemplateResult {
    const { answer: page, question, error } = this.page;
    const { role, label, empty } = this.describe();
    const columns = this.columns();
    const offset = question?.offset ?? 0;
    const first = Math.max(offset, Math.floor(this.scrolled / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((this.scrolled + this.size.height) / ROW_HEIGHT) + SPARE_ROWS;
    const rows = page?.rows.slice(first - offset, Math.max(0, end - offset)) ?? [];
    const cursor = this.cursor.answer ?? -1;
    const cursorIsDrawn = cursor >= first && cursor < first + rows.length;
    const count = page?.count ?? 0;
    const extent = { height: px(count * ROW_HEIGHT), 'padding-top': px(Math.min(first, count) * ROW_HEIGHT) };
    const drawRows = (totals: Totals) =>
      repeat(
        rows,
        (_row, index) => first + index,
        (row, index) => this.renderRow(row, first + index, columns, totals),
      );
    return html`${this.renderAbove()}
      <div
        class="surface grid"
        role=${role}
        tabindex="0"
        aria-label=${label}
        aria-rowcount=${count + 1}
        aria-activedescendant=${ifDefined(cursorIsDrawn ? `row-${cursor}` : undefined)}
        ${css({ '--_row-height': px(ROW_HEIGHT), '--_head-height': px(HEAD_HEIGHT) })}
        @scroll=${this.onScroll}
        @keydown=${this.onKey}
        @wheel=${{ handleEvent: () => this.store.card.leave(), passive: true }}
      >
        <div role="row" class="row head" aria-rowindex="1">${columns.map((column) => this.renderHeader(column))}</div>
        <div role="rowgroup" ${css(extent)} @pointerleave=${() => this.store.card.leave()}>
          ${page ? drawRows(page) : nothing}
        </div>
      </div>
      ${error || page?.count === 0 ? html`<p class="placeholder">${error ?? empty}</p>` : nothing}`;
  }

  protected override updated(): void {
    if (this.rowToReveal !== null && this.rowToReveal < (this.page.answer?.count ?? 0)) {
      this.reveal(this.rowToReveal);
      this.rowToReveal = null;
      this.onScroll();
    }
    if (this.page.settled) this.store.markDrawn();
  }
}
