import { html, nothing, type TemplateResult } from 'lit';
import type { FunctionId, FunctionRef, NodeReply, PathsReply, TreeSpec } from '../../engine/protocol.js';
import { fileOf, formatShare, formatShortPlace, formatWeight, METRIC_NAMES } from '../../render/format.js';
import type { CardTarget } from '../../state/card-state.js';
import { isUpward } from '../../state/view-state.js';
import { functionActions } from '../chrome/function-actions.js';
import { icon } from '../icons.js';
import { defineOnce, Panel, Query } from '../panel.js';
import { figures, heading } from './figures.js';
import { placeCard } from './placement.js';
import { pathList, stackList } from './stacks.js';
import { copyTraceback } from './traceback.js';

/** How much a card holds. A hovering one must fit the window, and a pinned one can scroll. */
const ROOM = {
  hovering: { paths: 3, pathSteps: 5, stackSteps: 8, sourceRows: 2 },
  pinned: { paths: 10, pathSteps: 24, stackSteps: 200, sourceRows: 200 },
};

/** The hover card: the stack of a box, and the heaviest paths to a function or a line. */
@defineOnce('truestack-card')
export class Card extends Panel {
  private unsubscribeCard?: () => void;
  /** Where the keyboard was before the card took it. */
  private focusBefore: HTMLElement | null = null;
  private holdsFocus = false;

  private readonly node = new Query(
    this,
    () => {
      const { target } = this.store.card;
      return target?.kind === 'node' ? { scope: this.store.scope, tree: target.tree, node: target.node } : null;
    },
    (request) => this.store.engine.ask('node', request),
  );

  private readonly function = new Query(
    this,
    () => {
      const { target } = this.store.card;
      return target?.kind === 'function' ? { scope: this.store.scope, function: target.function } : null;
    },
    (request) => this.store.engine.ask('function', request),
  );

  private readonly paths = new Query(
    this,
    () => {
      const { scope, card, state } = this.store;
      const common = { scope, limit: this.room.paths, byLine: state.byLine };
      if (card.target?.kind === 'line') return { ...common, file: card.target.file, line: card.target.line };
      return this.subject === null ? null : { ...common, function: this.subject };
    },
    (request) => this.store.engine.ask('paths', request),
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

  /** The function that the card is showing, which can lag behind the pointer. */
  private get shown(): FunctionRef | null {
    return this.node.answer?.node ?? this.function.answer?.function ?? null;
  }

  private get subject(): FunctionId | null {
    return this.shown?.function ?? null;
  }

  /** The paths, once they are those of the function that is showing. */
  private get subjectPaths(): PathsReply | null {
    const { question, answer } = this.paths;
    return question && 'function' in question && question.function === this.subject ? answer : null;
  }

  private renderNode(reply: NodeReply, tree: TreeSpec): TemplateResult | null {
    const { node, frames, why } = reply;
    if (!node) return null;
    const { stackSteps, sourceRows } = this.room;
    const omitted = node.depth - frames.length;
    const upward = isUpward(tree);
    const paths = this.subjectPaths;
    const current = tree.kind === 'calls' ? node.id : undefined;
    const otherPaths = paths && (paths.count > 1 || tree.kind !== 'calls');
    return html`${heading(node)} ${figures(this.store, node, reply, { withSelf: !upward })}
      ${node.folded ? html`<p class="note">Library frames are folded in here. Double-click to expand.</p>` : nothing}
      ${
        node.estimated
          ? html`<p class="note estimate">
              ${why} ${why?.includes('profcli record') ? nothing : html`<code>profcli record</code> gives true stacks.`}
            </p>`
          : nothing
      }
      ${
        frames.length > 0
          ? html`<h3>${upward ? 'Calls from here down' : 'Stack'}<span>most recent call last</span></h3>
              ${stackList(upward ? frames.toReversed() : frames, omitted, stackSteps, sourceRows)}`
          : nothing
      }
      ${
        otherPaths
          ? html`<h3>Heaviest paths to this function<span>${formatWeight(paths.targetTotal, paths.unit)} in all</span></h3>
              ${pathList(this.store, paths, { room: this.store.card.pinned ? 8 : 4, brief: true, current })}`
          : nothing
      }`;
  }

  private renderPaths(paths: PathsReply | null): TemplateResult {
    return html`<h3>Heaviest call paths<span>most recent call last</span></h3>
      ${paths ? pathList(this.store, paths, { room: this.room.pathSteps }) : html`<p class="uncovered">${this.paths.error ?? 'Searching…'}</p>`}`;
  }

  private renderLine(target: CardTarget & { kind: 'line' }): TemplateResult | null {
    const { answer: paths, question } = this.paths;
    if (!paths || !question || !('line' in question)) return null;
    const { targetTotal, total, unit, perLineFigure: figure } = paths;
    const source = question.line === target.line && target.source?.trim();
    return html`<h2 class="title"><span class="name">${formatShortPlace(question)}</span></h2>
      ${source ? html`<code class="line-source">${source}</code>` : nothing}
      <p class="line-total">
        <b>${formatWeight(targetTotal, unit)}</b> in and under this line, ${formatShare(targetTotal, total)} of the total
      </p>
      ${
        figure
          ? html`<p class="note">
              ${METRIC_NAMES[figure.metric]}: <b>${formatWeight(figure.value, figure.unit)}</b>. The file has this figure for the
              line alone, so the paths below are the line's ${METRIC_NAMES[paths.metric]} stacks.
            </p>`
          : nothing
      }
      ${this.renderPaths(paths)}`;
  }

  private renderBody(target: CardTarget): TemplateResult | null {
    const {
      node,
      function: { answer: reply },
    } = this;
    if (target.kind === 'line') return this.renderLine(target);
    if (target.kind === 'node') return node.answer && node.question && this.renderNode(node.answer, node.question.tree);
    return (
      reply &&
      html`${target.caption ? html`<p class="caption">${target.caption}</p>` : nothing} ${heading(reply.function)}
      ${figures(this.store, reply.function, reply)} ${this.renderPaths(this.subjectPaths)}`
    );
  }

  private renderActions(target: CardTarget): TemplateResult {
    const { store, shown } = this;
    return html`<footer class="actions">
      ${target.kind === 'node' ? html`<button @click=${() => store.showNode(target.tree, target.node)}>Zoom</button>` : nothing}
      ${shown && shown.function !== null ? functionActions(store, shown.function, { hasFile: Boolean(fileOf(shown)), folded: this.node.answer?.node?.folded }) : nothing}
      <button title="Copy as a Python traceback (c)" @click=${() => copyTraceback(store)}>${icon('copy')}Copy</button>
    </footer>`;
  }

  protected override render(): TemplateResult {
    const { card } = this.store;
    const { target, pinned } = card;
    const body = target && this.renderBody(target);
    const close = html`<button class="quiet close" aria-label="Close" @click=${this.close}>${icon('close')}</button>`;
    const hint = html`<footer class="hint">Right-click to pin<span class="keys">, or <kbd>p</kbd> · <kbd>c</kbd> copies</span></footer>`;
    return html`<div
      class="card ${pinned ? 'pinned' : ''}"
      popover="manual"
      role=${pinned ? 'dialog' : 'tooltip'}
      aria-label="Call paths"
      tabindex="-1"
      ?data-filled=${Boolean(body)}
    >${body ? html`<div class="card-body">${body}</div>${pinned ? [this.renderActions(target), close] : hint}` : nothing}</div>`;
  }

  protected override updated(): void {
    const card = this.child('.card');
    const visible = card.hasAttribute('data-filled');
    if (this.isConnected) card.togglePopover(visible);
    if (visible) placeCard(card, this.store.card.anchor);
    const wantsFocus = visible && this.store.card.pinned;
    if (wantsFocus === this.holdsFocus) return;
    this.holdsFocus = wantsFocus;
    const { activeElement } = this.getRootNode() as ShadowRoot;
    if (wantsFocus) this.focusBefore = activeElement as HTMLElement | null;
    if (wantsFocus) card.focus({ preventScroll: true });
    else if (!activeElement || card.contains(activeElement)) this.focusBefore?.focus({ preventScroll: true });
  }
}
