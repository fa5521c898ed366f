import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { readPalette } from '../../render/palette.js';
import { paintTracks } from '../../render/timeline-painter.js';
import type { Viewport } from '../../render/viewport.js';
import { css, percent } from '../css.js';
import { defineOnce, Panel, Query } from '../panel.js';
import { SizeWatcher } from '../size-watcher.js';

/** Covers what lies outside a part of the width, given as fractions. */
export function shadeOutside([from, to]: number[]): TemplateResult {
  return html`<div class="shade" ${css({ left: '0', width: percent(from) })}></div>
    <div class="shade after" ${css({ right: '0', width: percent(1 - to) })}></div>`;
}

/** All threads over the whole run. Dragging moves the part that the tracks show, or picks one when they show all. */
@defineOnce('truestack-minimap')
export class Minimap extends Panel {
  @property({ attribute: false, hasChanged: () => true }) viewport!: Viewport;
  /** The selected range, as fractions of the run. */
  @property({ attribute: false }) range: number[] | null = null;
  private readonly size = new SizeWatcher(this, '.strip');
  /** Where a drag began, and whether it carries the window or draws a new one. */
  private grip: { at: number; from: number; carries: boolean } | null = null;

  private readonly activity = new Query(
    this,
    () => {
      const { timeline } = this.store.summary;
      const buckets = Math.ceil(this.size.width / 2);
      if (!timeline || buckets === 0) return null;
      return { from: timeline.start, to: timeline.end, buckets, firstTrack: 0, trackCount: 1, merged: true };
    },
    (request) => this.store.engine.ask('timeline', request),
  );

  private fractionAt({ clientX }: PointerEvent): number {
    return (clientX - this.getBoundingClientRect().left) / this.size.width;
  }

  private press(event: PointerEvent): void {
    const { from, to, span } = this.viewport;
    const at = this.fractionAt(event);
    this.grip = { at, from, carries: span < 1 && at >= from && at <= to };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  private drag(event: PointerEvent): void {
    const { grip, viewport } = this;
    if (!grip || event.buttons === 0) return;
    const moved = this.fractionAt(event) - grip.at;
    if (grip.carries) viewport.show(grip.from + moved, viewport.span);
    else if (Math.abs(moved) * this.size.width > 3) viewport.show(grip.at + Math.min(0, moved), Math.abs(moved));
  }

  private release(): void {
    this.grip = null;
  }

  protected override render(): TemplateResult {
    const { viewport, range } = this;
    return html`<div
      class="strip"
      title="The whole run. Drag to zoom the tracks, and double-click to zoom out."
      @pointerdown=${this.press}
      @pointermove=${this.drag}
      @lostpointercapture=${this.release}
      @dblclick=${() => viewport.glideTo(0, 1)}
    >
      <canvas aria-hidden="true"></canvas>
      ${viewport.span < 1 ? shadeOutside([viewport.from, viewport.to]) : nothing}
      ${range ? html`<div class="range-mark" ${css({ left: percent(range[0]), width: percent(range[1] - range[0]) })}></div>` : nothing}
    </div>`;
  }

  protected override updated(): void {
    const { answer, question } = this.activity;
    if (!answer || !question) return;
    const { width, height } = this.size;
    const frame = { width, height, buckets: question.buckets, left: 0, right: width, top: 0, trackHeight: height };
    paintTracks(this.child('canvas'), answer, frame, readPalette(this));
  }
}
