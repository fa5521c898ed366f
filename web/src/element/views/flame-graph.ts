import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { BoxFlag, type NodeId, type NodeReply, type TreeSpec } from '../../engine/protocol.js';
import { clamp } from '../../render/canvas.js';
import { boxAt, FLAME_ROW_HEIGHT, type FlameFrame, paintFlame, rowTop } from '../../render/flame-painter.js';
import { fileOf, formatEstimate } from '../../render/format.js';
import { readPalette } from '../../render/palette.js';
import { Viewport } from '../../render/viewport.js';
import type { Anchor, CardTarget } from '../../state/card-state.js';
import { treeKey } from '../../state/view-state.js';
import { isBrowserKey } from '../commands.js';
import { css, px } from '../css.js';
import { toggleFold } from '../filters.js';
import { defineOnce, Query } from '../panel.js';
import { SizeWatcher } from '../size-watcher.js';
import { breadcrumb } from './breadcrumb.js';
import { Gestures, moveByKey } from './gestures.js';
import { ViewPanel } from './view-panel.js';

/** Replies reach past the edges, so that a pan or a scroll has something to draw at once. */
const OVERSCAN = 0.25;
const ROW_BLOCK = 8;

type Box = Pick<NonNullable<NodeReply['node']>, 'x' | 'width' | 'depth'>;

/** Any tree as a flame graph. The canvas lies under a transparent element that scrolls and takes the input. */
@defineOnce('truestack-flame-graph')
export class FlameGraph extends ViewPanel {
  @property({ attribute: false }) tree!: TreeSpec;
  @property() label = 'All';
  @property({ type: Boolean }) upward = false;
  @state() private hovered: Box | null = null;
  private scrolled = 0;
  private painted: unknown[] = [];
  private paintFrame = 0;
  private revealedKey = '';
  private readonly size = new SizeWatcher(this, '.surface');
  private readonly viewport = new Viewport(() => this.requestUpdate());

  private readonly boxes = new Query(
    this,
    () => {
      if (!this.size.measured) return null;
      const { viewport, size, store, tree } = this;
      const from = Math.max(0, viewport.at(-OVERSCAN));
      const to = Math.min(1, viewport.at(1 + OVERSCAN));
      const block = Math.floor(this.scrolled / FLAME_ROW_HEIGHT / ROW_BLOCK);
      const pixels = Math.max(1, Math.round((size.width * (to - from)) / viewport.span));
      const rowCount = Math.ceil(size.height / FLAME_ROW_HEIGHT) + 3 * ROW_BLOCK;
      const firstRow = Math.max(0, block - 1) * ROW_BLOCK;
      return { scope: store.scope, search: store.search, tree, from, to, pixels, firstRow, rowCount };
    },
    (request) => this.store.askBoxes(request),
  );

  private readonly zoomed = new Query(
    this,
    () => {
      const { zoom } = this.store.state;
      return { scope: this.store.scope, tree: this.tree, path: zoom?.tree === treeKey(this.tree) ? zoom : null };
    },
    ({ tree, path }) => this.store.findNode(tree, path),
    (reply) => this.fit(reply?.node ?? null),
  );

  private readonly selection = new Query(
    this,
    () => ({
      scope: this.store.scope,
      tree: this.tree,
      path: this.store.state.path,
      selected: this.store.state.selected,
    }),
    ({ tree }) => this.store.findSelection(tree),
    (reply, { path, selected }) => {
      const key = JSON.stringify([path, selected]);
      if (reply?.node && key !== this.revealedKey) this.reveal(reply.node);
      this.revealedKey = key;
    },
  );

  private get surface(): HTMLElement {
    return this.child('.surface');
  }

  /** A graph of one function leaves out the root, which only repeats that function. */
  private get firstDepth(): number {
    return this.tree.function === undefined ? 0 : 1;
  }

  private get frame(): FlameFrame {
    const { width, height } = this.size;
    const { from, to } = this.viewport;
    return { width, height, from, to, scroll: this.scrolled + this.firstDepth * FLAME_ROW_HEIGHT, upward: this.upward };
  }

  override async showCard(pinned: boolean): Promise<void> {
    const node = (await this.store.findSelection(this.tree))?.node;
    if (!node) return;
    this.reveal(node);
    const { left, top } = this.surface.getBoundingClientRect();
    const { width } = this.size;
    const anchor = {
      clientX: left + clamp(this.viewport.fractionOf(node.x + node.width) * width, 0, width) - 8,
      clientY: top + rowTop(this.frame, node.depth) + FLAME_ROW_HEIGHT / 2,
    };
    const target = { kind: 'node', tree: this.tree, node: node.id, function: node.function } as const;
    this.store.card[pinned ? 'pin' : 'hover'](target, anchor);
  }

  private fit(box: Box | null): void {
    const { x, width } = box?.width ? box : { x: 0, width: 1 };
    if (this.boxes.settled) this.viewport.glideTo(x, width);
    else this.viewport.show(x, width);
  }

  /** Scrolls and pans until a box is in sight. */
  private reveal({ x, width, depth }: Box): void {
    const { viewport, surface } = this;
    const offset = (depth - this.firstDepth) * FLAME_ROW_HEIGHT;
    const margin = Math.min(2 * FLAME_ROW_HEIGHT, this.size.height / 4);
    const visible = offset >= this.scrolled && offset + FLAME_ROW_HEIGHT <= this.scrolled + this.size.height;
    if (!visible) {
      const nearest = clamp(this.scrolled, offset + FLAME_ROW_HEIGHT + margin - this.size.height, offset - margin);
      this.scrolled = Math.max(0, nearest);
      const spacer = this.child('.spacer');
      spacer.style.height = px(Math.max(spacer.offsetHeight, this.scrolled + this.size.height));
      surface.scrollTop = this.upward ? -this.scrolled : this.scrolled;
    }
    const zoomedTo = this.zoomed.answer?.node;
    const arriving = zoomedTo?.x === x && zoomedTo.width === width;
    if (!arriving && (x >= viewport.to || x + width <= viewport.from)) {
      const span = Math.max(viewport.span, width);
      viewport.glideTo(x + (width - span) / 2, span);
    }
  }

  private find({ clientX, clientY }: Anchor): (Box & { target: CardTarget & { kind: 'node' }; index: number }) | null {
    const { answer, question } = this.boxes;
    if (!answer || !question) return null;
    const { left, top } = this.surface.getBoundingClientRect();
    const index = boxAt(answer, this.frame, clientX - left, clientY - top);
    if (index < 0) return null;
    const { x, width, depth, node, label } = answer.columns;
    const { function: id } = answer.labels[label[index]];
    const target = { kind: 'node', tree: question.tree, node: node[index], function: id } as const;
    return { x: x[index], width: width[index], depth: depth[index], target, index };
  }

  private hover(event: PointerEvent | null): void {
    const box = event && this.find(event);
    if (box?.x !== this.hovered?.x || box?.depth !== this.hovered?.depth) this.hovered = box;
    if (event) this.store.card.hover(box?.target ?? null, event);
    else this.store.card.leave();
  }

  private zoomTo(node: NodeId): void {
    const { store, tree } = this;
    store.act(async () => {
      await store.selectNode(tree, node, { zoom: true });
      // The same box may be chosen again after the wheel has moved away from it.
      this.fit((await store.findNode(tree, store.state.zoom))?.node ?? null);
    });
  }

  /** A finger cannot hover, so its tap opens the card, which has a button to zoom. */
  private tap(event: PointerEvent): void {
    const box = this.find(event);
    const { store } = this;
    if (!box) return;
    if (event.pointerType === 'touch' && box.depth > 0) {
      store.act(async () => {
        await store.selectNode(box.target.tree, box.target.node);
        store.card.pin(box.target, event);
      });
    } else {
      this.hovered = null;
      store.card.leave();
      this.zoomTo(box.target.node);
    }
  }

  private pinAt(event: MouseEvent): void {
    const box = this.find(event);
    if (!box) return;
    event.preventDefault();
    this.store.card.pin(box.target, event);
  }

  /** A double click expands a folded box, moves the graphs of one function on to another, or opens the source. */
  private open(event: MouseEvent): void {
    const box = this.find(event);
    const reply = this.boxes.answer;
    if (!box || !reply) return;
    const { store } = this;
    const { function: id, file } = reply.labels[reply.columns.label[box.index]];
    if (id === null) return;
    if (reply.columns.flags[box.index] & BoxFlag.folded) store.act(() => toggleFold(store, id));
    else if (this.tree.function !== undefined) store.act(() => store.selectFunction(id, { zoom: null }));
    else if (fileOf({ file })) store.act(() => store.selectFunction(id, { view: 'source' }));
  }

  private step(step: 'parent' | 'child' | 'next' | 'previous'): void {
    const { store, tree } = this;
    store.act(async () => {
      const from = (await store.findSelection(tree))?.node;
      const request = { scope: store.scope, tree, node: from?.id ?? 0, step: from ? step : 'child' };
      const { node } = await store.engine.ask('locate', request);
      if (node) await store.selectNode(tree, node);
      await this.showCard(false);
    });
  }

  private onKey(event: KeyboardEvent): void {
    if (isBrowserKey(event)) return;
    const { store, viewport } = this;
    const [up, down] = this.upward ? (['child', 'parent'] as const) : (['parent', 'child'] as const);
    const step = ({ ArrowUp: up, ArrowDown: down, ArrowLeft: 'previous', ArrowRight: 'next' } as const)[event.key];
    const selected = this.selection.answer?.node;
    const centre = selected ? clamp(viewport.fractionOf(selected.x + selected.width / 2), 0, 1) : undefined;
    if (step && !event.shiftKey) this.step(step);
    else if (event.key === 'Enter')
      store.act(async () => this.zoomTo((await store.findSelection(this.tree))?.node?.id ?? 0));
    else if (moveByKey(viewport, event.key, centre)) store.card.leave();
    else return;
    if (event.key === '0') store.update({ zoom: null });
    event.preventDefault();
  }

  private onScroll(): void {
    this.scrolled = Math.abs(this.surface.scrollTop);
    if (this.hovered) this.hover(null);
    this.requestUpdate();
  }

  private renderOutline(look: string, box: Box | null | undefined): TemplateResult | typeof nothing {
    if (!box) return nothing;
    const { width } = this.size;
    const [left, right] = [box.x, box.x + box.width].map((x) => clamp(this.viewport.fractionOf(x) * width, 0, width));
    if (right <= 0 || left >= width) return nothing;
    const top = rowTop(this.frame, box.depth);
    const place = { left: px(left), width: px(right - left), top: px(top), height: px(FLAME_ROW_HEIGHT - 1) };
    return html`<div class="outline ${look}" ${css(place)}></div>`;
  }

  protected override render(): TemplateResult {
    const { answer: reply, error } = this.boxes;
    const selection = this.selection.answer;
    const selected = selection?.node;
    const drawnRows = reply ? reply.rows + (reply.deeper ? 2 * ROW_BLOCK : 0) : 0;
    const rows = Math.max(drawnRows, (selected?.depth ?? 0) + 1) - this.firstDepth;
    const empty = reply && reply.total === 0 && !reply.totalBefore;
    const crumbs = breadcrumb(this.label, this.zoomed.answer, (node) => this.zoomTo(node));
    return html`${crumbs}
      <div class="graph">
        <canvas aria-hidden="true"></canvas>
        ${this.renderOutline('hovered', this.hovered)} ${this.renderOutline('selected', selected)}
        <div
          class="surface ${this.upward ? 'upward' : ''} ${this.hovered ? 'pointing' : ''}"
          tabindex="0"
          role="application"
          aria-label="Flame graph: ${this.label}. Arrow keys move, Enter zooms, and p opens the stack."
          @scroll=${this.onScroll}
          @keydown=${this.onKey}
          @contextmenu=${this.pinAt}
          @dblclick=${this.open}
          @blur=${() => this.store.card.leave()}
        ><div class="spacer" ${css({ height: px(rows * FLAME_ROW_HEIGHT) })}></div></div>
        ${error || empty ? html`<p class="placeholder">${error ?? 'Nothing was measured here.'}</p>` : nothing}
      </div>
      <span class="spoken" aria-live="polite">
        ${selected ? `${selected.name}, total ${formatEstimate(selected.total, selection.unit, selected.estimated)}` : ''}
      </span>`;
  }

  protected override firstUpdated(): void {
    new Gestures(this.surface, this.viewport, {
      engaged: () => this.engaged,
      hover: (event) => this.hover(event),
      tap: (event) => this.tap(event),
    });
  }

  protected override updated(): void {
    if (!this.boxes.settled) return;
    // A move and the reply to it often fall in one frame. Only the first picture does not wait for that.
    if (this.store.drawn && this.painted.length > 0) this.paintFrame ||= requestAnimationFrame(() => this.paint());
    else this.paint();
    this.store.markDrawn();
  }

  private paint(): void {
    this.paintFrame = 0;
    const { answer: reply, question } = this.boxes;
    if (reply && question) {
      const { frame } = this;
      const style = {
        palette: readPalette(this),
        comparing: question.scope.compare !== undefined,
        searching: question.search !== undefined,
        byLine: Boolean(question.tree.byLine),
        selectedFunction: this.store.state.selected,
      };
      const inputs = [reply, JSON.stringify([frame, style, devicePixelRatio])];
      if (inputs.some((input, index) => input !== this.painted[index]))
        paintFlame(this.child('canvas'), reply, frame, style);
      this.painted = inputs;
    }
  }
}
