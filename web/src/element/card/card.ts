import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { PathsReply } from '../../engine/protocol.js';
import { fileOf, formatShare, formatShortPlace, formatWeight, METRIC_NAMES } from '../../render/format.js';
import { isUpward } from '../../state/view-state.js';
import { functionActions } from '../chrome/function-actions.js';
import { icon } from '../icons.js';
import { defineOnce, Panel, Query } from '../panel.js';
import { type CardContent, fetchContent, subjectOf } from './content.js';
import { figures, heading } from './figures.js';
import { placeCard } from './placement.js';
import { pathList, stackList } from './stacks.js';
import { copyTraceback } from './traceback.js';

/** How much a card holds. A hovering one must fit the window, and a pinned one can scroll. */
const ROOM = {
  hovering: { paths: 3, pathSteps: 5, chainSteps: 4, stackSteps: 8, sourceRows: 2 },
  pinned: { paths: 10, pathSteps: 24, chainSteps: 8, stackSteps: 200, sourceRows: 200 },
};

/** The hover card: the stack of a box, and the heaviest paths to a function or a line. */
@defineOnce('truestack-card')
export class Card extends Panel {
  private unsubscribeCard?: () => void;
  /** Where the keyboard was before the card took it. */
  private focusBefore: HTMLElement | null = null;
  private holdsFocus = false;

  private readonly content = new Query(
    this,
    () => {
      const { scope, card, state } = this.store;
      return card.target && { target: card.target, limit: this.room.paths, scope, byLine: state.byLine };
    },
    ({ target, limit }) => fetchContent(this.store, target, limit),
  );

  override connectedCallback(): void {
    super.connectedCallback();
    this.unsubscribeCard = this.store.card.subscribe(() => this.requestUpdate());
    document.addEventListener('scroll', this.close);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribeCard?.();
    document.removeEventListener('scroll', this.close);
  }

  /** The card is fixed to the window, so it must also close when the page scrolls away under it. */
  private readonly close = (): void => this.store.card.close();

  private get room(): (typeof ROOM)['pinned'] {
    return this.store.card.pinned ? ROOM.pinned : ROOM.hovering;
  }

  private renderNode({ reply, paths, tree }: CardContent & { kind: 'node' }): TemplateResult {
    const { node, frames, why } = reply;
    if (!node) return html`<p class="uncovered">The filters leave this call out.</p>`;
    const { store } = this;
    const { stackSteps, chainSteps, sourceRows } = this.room;
    const upward = isUpward(tree);
    const current = tree.kind === 'calls' ? node.id : undefined;
    const stack = () => html`<h3>${upward ? 'Calls from here down' : 'Stack'}<span>most recent call last</span></h3>
      ${stackList(upward ? frames.toReversed() : frames, node.depth - frames.length, stackSteps, sourceRows)}`;
    const otherPaths = (all: PathsReply) => html`<h3>
        Heaviest paths to this function<span>${formatWeight(all.targetTotal, all.unit)} in all</span>
      </h3>
      ${pathList(store, all, { room: chainSteps, brief: true, current })}`;
    return html`${heading(node)} ${figures(store, node, reply, { withSelf: !upward })}
      ${node.folded ? html`<p class="note">Library frames are folded in here. Double-click to expand.</p>` : nothing}
      ${why ? html`<p class="note estimate">${why}</p>` : nothing} ${frames.length > 0 ? stack() : nothing}
      ${paths && (paths.count > 1 || tree.kind !== 'calls') ? otherPaths(paths) : nothing}`;
  }

  private renderPaths(paths: PathsReply): TemplateResult {
    return html`<h3>Heaviest call paths<span>most recent call last</span></h3>
      ${pathList(this.store, paths, { room: this.room.pathSteps })}`;
  }

  private renderFunction({ caption, reply, paths }: CardContent & { kind: 'function' }): TemplateResult {
    return html`${caption ? html`<p class="caption">${caption}</p>` : nothing} ${heading(reply.function)}
      ${figures(this.store, reply.function, reply)} ${this.renderPaths(paths)}`;
  }

  private renderLine({ file, line, source, paths }: CardContent & { kind: 'line' }): TemplateResult {
    const { targetTotal, total, unit, perLineFigure: figure } = paths;
    const perLine =
      figure &&
      html`<p class="note">
      ${METRIC_NAMES[figure.metric]}: <b>${formatWeight(figure.value, figure.unit)}</b>. The file has this figure for the
      line alone, so what follows is from the line's ${METRIC_NAMES[paths.metric]} stacks.
    </p>`;
    return html`<h2 class="title"><span class="name">${formatShortPlace({ file, line })}</span></h2>
      ${source ? html`<code class="line-source">${source.trim()}</code>` : nothing} ${perLine}
      <p class="line-total">
        <b>${formatWeight(targetTotal, unit)}</b> in and under this line, ${formatShare(targetTotal, total)} of the total
      </p>
      ${this.renderPaths(paths)}`;
  }

  private renderActions(content: CardContent): TemplateResult {
    const { store } = this;
    const subject = subjectOf(content);
    const id = subject?.function ?? null;
    return html`<footer class="actions">
        ${content.kind === 'node' ? html`<button @click=${() => store.showNode(content.tree, content.node)}>Zoom</button>` : nothing}
        ${subject && id !== null ? functionActions(store, id, { hasFile: Boolean(fileOf(subject)), folded: subject.folded }) : nothing}
        <button title="Copy as a Python traceback (c)" @click=${() => copyTraceback(store)}>${icon('copy')}Copy</button>
      </footer>
      <button class="quiet close" aria-label="Close" @click=${this.close}>${icon('close')}</button>`;
  }

  private renderContent(content: CardContent): TemplateResult {
    const hint = html`<footer class="hint">Right-click to pin<span class="keys">, or <kbd>p</kbd> · <kbd>c</kbd> copies</span></footer>`;
    return html`<div class="card-body">
        ${content.kind === 'node' ? this.renderNode(content) : nothing}
        ${content.kind === 'function' ? this.renderFunction(content) : nothing}
        ${content.kind === 'line' ? this.renderLine(content) : nothing}
      </div>
      ${this.store.card.pinned ? this.renderActions(content) : hint}`;
  }

  protected override render(): TemplateResult {
    const { pinned } = this.store.card;
    const { answer, error } = this.content;
    const inside = () => (answer ? this.renderContent(answer) : html`<p class="card-body">${error}</p>`);
    return html`<div
      class="card ${pinned ? 'pinned' : ''}"
      popover="manual"
      role=${pinned ? 'dialog' : 'tooltip'}
      aria-label="Call paths"
      tabindex="-1"
    >${guard([answer, error, pinned], inside)}</div>`;
  }

  protected override updated(): void {
    const card = this.child('.card');
    const visible = this.content.settled;
    if (this.isConnected) card.togglePopover(visible);
    if (visible) placeCard(card, this.store.card.anchor);
    const wantsFocus = visible && this.store.card.pinned;
    if (wantsFocus === this.holdsFocus) return;
    this.holdsFocus = wantsFocus;
    const { activeElement } = this.getRootNode() as ShadowRoot;
    if (wantsFocus) {
      this.focusBefore = activeElement as HTMLElement | null;
      card.focus({ preventScroll: true });
    } else if (!activeElement || card.contains(activeElement)) {
      this.focusBefore?.focus({ preventScroll: true });
    }
  }
}
