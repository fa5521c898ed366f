import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { Summary } from '../../engine/protocol.js';
import { clamp } from '../../render/canvas.js';
import { formatShare, formatWeight } from '../../render/format.js';
import { readPalette } from '../../render/palette.js';
import { axisTicks, paintTracks } from '../../render/timeline-painter.js';
import { Viewport } from '../../render/viewport.js';
import type { Anchor, CardTarget } from '../../state/card-state.js';
import { processLabel } from '../chrome/toolbar.js';
import { isBrowserKey } from '../commands.js';
import { css, percent, px } from '../css.js';
import { defineOnce, Query } from '../panel.js';
import { SizeWatcher } from '../size-watcher.js';
import { Gestures, moveByKey } from './gestures.js';
import { shadeOutside } from './minimap.js';
import { ViewPanel } from './view-panel.js';

const TRACK_HEIGHT = 30;
const MOST_VISIBLE_TRACKS = 7;
const TICK_SPACING = 110;
const BUCKET_WIDTH = 2;
const STATES = { running: 'running', waiting: 'waiting', unknown: 'state unknown' } as const;

/** A track for each thread. Dragging selects the range that every other view is narrowed to. */
@defineOnce('truestack-timeline')
export class Timeline extends ViewPanel {
  /** The range being dragged, as fractions of the run. */
  @state() private dragged: number[] | null = null;
  @state() private scrolled = 0;
  private readonly size = new SizeWatcher(this, '.surface');
  private readonly viewport = new Viewport(() => this.requestUpdate());

  private readonly tracks = new Query(
    this,
    () => {
      if (!this.size.measured) return null;
      const { from, to } = this.viewport;
      const buckets = Math.max(1, Math.ceil(this.size.width / BUCKET_WIDTH));
      const { firstTrack, trackCount } = this.visibleTracks;
      return { from: this.timeAt(from), to: this.timeAt(to), buckets, firstTrack, trackCount };
    },
    (request) => this.store.engine.ask('timeline', request),
  );

  private get axis(): NonNullable<Summary['timeline']> {
    return this.store.summary.timeline as NonNullable<Summary['timeline']>;
  }

  private get visibleTracks(): { firstTrack: number; trackCount: number } {
    const firstTrack = Math.floor(this.scrolled / TRACK_HEIGHT);
    return {
      firstTrack,
      trackCount: Math.min(MOST_VISIBLE_TRACKS + 1, this.store.summary.threads.length - firstTrack),
    };
  }

  private timeAt(fraction: number): number {
    return this.axis.start + fraction * (this.axis.end - this.axis.start);
  }

  private fractionOf(time: number): number {
    return (time - this.axis.start) / (this.axis.end - this.axis.start || 1);
  }

  /** The timeline selects ranges, which have no card. */
  override async showCard(): Promise<void> {}

  private selectRange([from, to]: number[]): void {
    this.store.update({ range: from < to && to - from < 1 ? [this.timeAt(from), this.timeAt(to)] : null, zoom: null });
  }

  private drag(start: number, end: number, finished: boolean): void {
    const range = [Math.min(start, end), Math.max(start, end)].map((point) => clamp(point, 0, 1));
    this.dragged = finished ? null : range;
    if (finished && start !== end) this.selectRange(range);
  }

  private targetAt({ clientX, clientY }: Anchor): CardTarget | null {
    const { answer, question } = this.tracks;
    if (!answer || !question) return null;
    const { left, top } = this.child('.surface').getBoundingClientRect();
    const time = this.timeAt(this.viewport.at((clientX - left) / this.size.width));
    const bucket = Math.floor(((time - question.from) / (question.to - question.from)) * question.buckets);
    const track = Math.floor((clientY - top + this.scrolled) / TRACK_HEIGHT) - question.firstTrack;
    const cell = track * question.buckets + bucket;
    const id = bucket >= 0 && bucket < question.buckets ? answer.labels[answer.columns.label[cell]]?.function : null;
    if (id === null || id === undefined) return null;
    const states = Object.entries(STATES).flatMap(([column, name]) => {
      const share = answer.columns[column as keyof typeof STATES][cell];
      return share > 0.005 ? `${formatShare(Math.round(share * 100), 100)} ${name}` : [];
    });
    const thread = this.store.summary.threads[answer.threads[track]].name;
    const caption = `${thread} at ${formatWeight(time - this.axis.start, this.axis.unit)}: ${states.join(', ')}`;
    return { kind: 'function', function: id, caption };
  }

  private onKey(event: KeyboardEvent): void {
    if (isBrowserKey(event)) return;
    if (event.key === 'Enter') this.selectRange([this.viewport.from, this.viewport.to]);
    else if (!moveByKey(this.viewport, event.key)) return;
    event.preventDefault();
  }

  private pinAt(event: MouseEvent): void {
    event.preventDefault();
    this.store.card.pin(this.targetAt(event), event);
  }

  private onScroll({ target }: Event): void {
    this.scrolled = (target as HTMLElement).scrollTop;
  }

  private renderName(thread: number): TemplateResult {
    const { store } = this;
    const { threads } = store.state;
    const alone = threads.length === 1 && threads[0] === thread;
    return html`<button
      class="quiet track-name ${threads.length > 0 && !threads.includes(thread) ? 'left-out' : ''}"
      title="Show only this thread"
      aria-pressed=${threads.includes(thread)}
      ${css({ top: px(thread * TRACK_HEIGHT - this.scrolled), height: px(TRACK_HEIGHT) })}
      @click=${() => store.update({ threads: alone ? [] : [thread] })}
    >
      <span class="name">${store.summary.threads[thread].name}</span>
      <span class="place">${processLabel(store.summary, thread)}</span>
    </button>`;
  }

  private renderAxis(): TemplateResult[] {
    const { viewport, axis } = this;
    const length = axis.end - axis.start;
    return axisTicks(viewport.from * length, viewport.to * length, this.size.width / TICK_SPACING, axis.unit).map(
      ({ value, text }) => html`<span ${css({ left: percent(viewport.fractionOf(value / length)) })}>${text}</span>`,
    );
  }

  protected override render(): TemplateResult {
    const { store, viewport } = this;
    const count = store.summary.threads.length;
    const { firstTrack, trackCount } = this.visibleTracks;
    const range = this.dragged ?? store.state.range?.map((time) => this.fractionOf(time)) ?? null;
    const legend =
      store.summary.waits === 'measured'
        ? ['running', 'waiting'].map(
            (name) => html`<span class="key"><span class="swatch ${name}"></span>${name}</span>`,
          )
        : html`<span>Coloured by function: the file has no thread states.</span>`;
    return html`<div class="breadcrumb">
        ${legend}
        ${this.axis.clock ? nothing : html`<span>It has no clock, so samples are laid end to end.</span>`}
        <span class="aside"><span class="advice">Drag to select a range · Ctrl+wheel to zoom</span></span>
      </div>
      <div class="tracks" ${css({ '--_tracks-height': px(Math.min(count, MOST_VISIBLE_TRACKS) * TRACK_HEIGHT) })}>
        <span class="whole-run">Whole run</span>
        <truestack-minimap .store=${store} .viewport=${viewport} .range=${range}></truestack-minimap>
        <div class="axis" aria-hidden="true">${this.renderAxis()}</div>
        <div class="track-names">${Array.from({ length: trackCount }, (_, index) => this.renderName(firstTrack + index))}</div>
        <div class="graph">
          <canvas aria-hidden="true"></canvas>
          ${range ? shadeOutside(range.map((point) => viewport.fractionOf(point))) : nothing}
          <div
            class="surface"
            tabindex="0"
            role="application"
            aria-label="Timeline. Plus and minus zoom, arrow keys pan, and Enter selects the visible range."
            @scroll=${this.onScroll}
            @keydown=${this.onKey}
            @contextmenu=${this.pinAt}
          ><div class="spacer" ${css({ height: px(count * TRACK_HEIGHT) })}></div></div>
        </div>
      </div>`;
  }

  protected override firstUpdated(): void {
    const { store } = this;
    new Gestures(this.child('.surface'), this.viewport, {
      engaged: () => this.engaged,
      hover: (event) => (event ? store.card.hover(this.targetAt(event), event) : store.card.leave()),
      tap: () => store.update({ range: null }),
      drag: (start, end, finished) => this.drag(start, end, finished),
    });
  }

  protected override updated(): void {
    const { answer, question } = this.tracks;
    if (!answer || !question) return;
    const { width, height } = this.size;
    const [left, right] = [question.from, question.to].map(
      (time) => this.viewport.fractionOf(this.fractionOf(time)) * width,
    );
    const top = question.firstTrack * TRACK_HEIGHT - this.scrolled;
    const frame = { width, height, buckets: question.buckets, left, right, top, trackHeight: TRACK_HEIGHT };
    paintTracks(this.child('.graph > canvas'), answer, frame, readPalette(this));
  }
}
