import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { FunctionRow, LineCost, Totals } from '../../engine/protocol.js';
import { fileOf, formatWeight, METRIC_NAMES } from '../../render/format.js';
import type { CardTarget } from '../../state/card-state.js';
import type { Shell } from '../commands.js';
import { css, percent } from '../css.js';
import { defineOnce, Query } from '../panel.js';
import { weightCell } from './cost-columns.js';
import { type Column, Grid, type Page } from './grid.js';
import type { Token } from './highlighter.js';

/** Generated files have lines that no screen can show, and that would stall the highlighter. */
const LONGEST_LINE = 1000;
/** A line is hot if it costs this share of the file's costliest one. */
const NOTABLE_HEAT = 0.05;
const ROWS_ABOVE_FUNCTION = 3;

interface Line {
  number: number;
  text: string | null;
  cost: LineCost | undefined;
}

interface Listing extends Totals {
  lines: Line[];
  hasSource: boolean;
  /** The largest total of any line. */
  peak: number;
  /** The metrics that the file has per line, besides the one shown. */
  figures: LineCost['figures'][number]['metric'][];
}

/** The file of one function, with the cost of each line. */
@defineOnce('truestack-source-view')
export class SourceView extends Grid<Line> {
  @property({ attribute: false }) shell!: Shell;
  @property({ attribute: false }) subject!: FunctionRow;
  /** The line that the reader picked. Until then, the function's first line is selected. */
  @state() private picked: { function: number | null; line: number } | null = null;
  private cached: { key: string; listing: Promise<Listing> } | null = null;

  private readonly listing = new Query(
    this,
    () => this.context(),
    () => this.fetchListing(),
  );

  private readonly highlighter = new Query(
    this,
    () => (this.listing.answer?.hasSource ? [this.listing.question?.file, this.listing.question?.revision] : null),
    async () => {
      const { highlightLazily } = await import('./highlighter.js');
      const file = this.file;
      const { lines } = await this.fetchListing();
      return { file, tokensOf: highlightLazily(lines.map(({ text }) => text ?? '')) };
    },
  );

  private get file(): string {
    return fileOf(this.subject) ?? '';
  }

  protected override context() {
    return { scope: this.store.scope, file: this.file, revision: this.store.sourceRevision };
  }

  protected override describe() {
    return { role: 'grid' as const, label: `Lines of ${this.file}`, empty: 'No line of this file has a cost.' };
  }

  private async readListing(): Promise<Listing> {
    const { scope, file } = this.context();
    const { engine } = this.store;
    const [{ text }, reply] = await Promise.all([engine.ask('source', { file }), engine.ask('lines', { scope, file })]);
    const costs = new Map(reply.lines.map((cost) => [cost.line, cost]));
    const texts = text?.replace(/\r?\n$/, '').split(/\r\n?|\n/) ?? [];
    const lines = texts.map(
      (line, index): Line => ({ number: index + 1, text: line.slice(0, LONGEST_LINE), cost: costs.get(index + 1) }),
    );
    const beyondText = reply.lines
      .filter(({ line }) => line > texts.length)
      .map((cost) => ({ number: cost.line, text: null, cost }));
    const figures = new Set(reply.lines.flatMap((cost) => cost.figures.map(({ metric }) => metric)));
    figures.delete(reply.metric);
    const peak = reply.lines.reduce((most, { total }) => Math.max(most, total), 0);
    return { ...reply, peak, lines: lines.concat(beyondText), hasSource: text !== null, figures: [...figures] };
  }

  private fetchListing(): Promise<Listing> {
    const key = JSON.stringify(this.context());
    if (this.cached?.key !== key) this.cached = { key, listing: this.readListing() };
    return this.cached.listing;
  }

  protected override async fetchPage(offset: number, limit: number): Promise<Page<Line>> {
    const { lines, metric, unit, total } = await this.fetchListing();
    return { metric, unit, total, count: lines.length, rows: lines.slice(offset, offset + limit) };
  }

  private get selectedLine(): number {
    return this.picked?.function === this.subject.function ? this.picked.line : (this.subject.line ?? 1);
  }

  protected override selection(): unknown {
    return [this.file, this.selectedLine, this.store.sourceRevision];
  }

  protected override async findSelectedRow(): Promise<number | null> {
    const index = (await this.fetchListing()).lines.findIndex(({ number }) => number >= this.selectedLine);
    return index < 0 ? null : index;
  }

  protected override select({ number }: Line): void {
    this.picked = { function: this.subject.function, line: number };
  }

  protected override onClick(line: Line, event: MouseEvent): void {
    this.select(line);
    if (getSelection()?.type !== 'Range') this.store.card.pin(this.cardTarget(line), event);
  }

  protected override cardTarget({ number, text, cost }: Line): CardTarget | null {
    return cost ? { kind: 'line', file: this.file, line: number, source: text } : null;
  }

  protected override rowAttributes({ cost }: Line) {
    return { look: cost ? 'costly' : '', heat: this.heatOf(cost) };
  }

  private heatOf(cost: LineCost | undefined): number {
    return (cost?.total ?? 0) / (this.listing.answer?.peak || 1);
  }

  private get hotLines(): Line[] {
    return this.listing.answer?.lines.filter(({ cost }) => this.heatOf(cost) >= NOTABLE_HEAT) ?? [];
  }

  /** A function starts near the top, so that its body shows. */
  protected override reveal(index: number): void {
    if (this.picked?.function === this.subject.function) super.reveal(index);
    else this.scrollToRow(index - ROWS_ABOVE_FUNCTION);
  }

  protected override handleKey(key: string): boolean {
    if (key !== '*') return false;
    const { hotLines } = this;
    const next = hotLines.find(({ number }) => number > this.selectedLine) ?? hotLines[0];
    if (next) this.select(next);
    return true;
  }

  /** Shows beside the scrollbar where the hot lines are. */
  private renderMarks({ lines }: Listing): TemplateResult {
    const mark = (line: Line) => {
      const look = { top: percent(line.number / (lines.length + 1)), opacity: String(0.3 + this.heatOf(line.cost)) };
      return html`<span title="Line ${line.number}" ${css(look)} @click=${() => this.select(line)}></span>`;
    };
    return html`<div class="line-marks" aria-hidden="true">${this.hotLines.map(mark)}</div>`;
  }

  private renderCode({ number, text }: Line): unknown {
    const highlighted = this.highlighter.answer;
    const tokens: Token[] = highlighted?.file === this.file && text ? highlighted.tokensOf(number - 1) : [];
    // Rows and tokens arrive apart, so they may briefly be of different files.
    if (tokens.map((token) => token.text).join('') !== text) return html`<code>${text}</code>`;
    return html`<code>${tokens.map((token) => html`<span class=${token.look}>${token.text}</span>`)}</code>`;
  }

  protected override columns(): Column<Line>[] {
    const weight = (title: string, part: 'self' | 'total', look: string): Column<Line> => ({
      title,
      look,
      cell: ({ cost }, totals) => (cost?.[part] ? weightCell(cost[part], totals) : nothing),
    });
    const waiting: Column<Line> = {
      title: 'Waiting',
      look: 'number extra',
      cell: ({ cost }, { unit }) => (cost?.waiting ? formatWeight(cost.waiting, unit) : nothing),
    };
    const figures = (this.listing.answer?.figures ?? []).map(
      (metric): Column<Line> => ({
        title: `${METRIC_NAMES[metric]} (line)`,
        look: 'number wide optional',
        hint: 'The file has this figure for each line, but not for stacks',
        cell({ cost }) {
          const figure = cost?.figures.find((candidate) => candidate.metric === metric);
          return figure?.value ? formatWeight(figure.value, figure.unit) : nothing;
        },
      }),
    );
    const { summary, showsWaits } = this.store;
    return [
      ...(summary.hasLines ? [weight('Total', 'total', 'weight'), weight('Self', 'self', 'weight optional')] : []),
      ...(showsWaits && summary.waits === 'measured' ? [waiting] : []),
      ...figures,
      { title: 'Line', look: 'line-number', cell: ({ number }) => number },
      { title: 'Source', look: 'label code', cell: (line) => this.renderCode(line) },
    ];
  }

  protected override renderAbove(): TemplateResult {
    const listing = this.listing.answer;
    const offer = html`<div class="banner offer">
      <span>The profile does not hold this source. Drop the file or its folder here.</span>
      <button @click=${() => this.shell.openSources(false)}>Choose files</button>
      <button @click=${() => this.shell.openSources(true)}>Choose a folder</button>
    </div>`;
    const advice = this.store.summary.hasLines
      ? html`<span class="advice">Hover a line for the paths to it · * goes to the next hot line</span>`
      : html`<span>This profile has no cost per line. <code>profcli record</code> measures it.</span>`;
    return html`<div class="breadcrumb"><span class="file-name">${this.file}</span><span class="aside">${advice}</span></div>
      ${listing ? (listing.hasSource ? this.renderMarks(listing) : offer) : nothing}`;
  }
}
