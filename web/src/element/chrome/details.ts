import { html, nothing, type TemplateResult } from 'lit';
import type { ReplyOf } from '../../engine/messages.js';
import type { FunctionRef } from '../../engine/protocol.js';
import { fileOf, formatEstimate, plural } from '../../render/format.js';
import { isWait } from '../../render/palette.js';
import { figures, heading } from '../card/figures.js';
import { pathList } from '../card/stacks.js';
import { icon } from '../icons.js';
import { bar, change, functionLabel } from '../labels.js';
import { defineOnce, Panel, Query } from '../panel.js';
import { functionActions } from './function-actions.js';

const HOTTEST_COUNT = 10;
const CALLER_COUNT = 8;
const PATH_COUNT = 4;

/** The side panel: the selected function over all its calls, or else where to start looking. */
@defineOnce('truestack-details')
export class Details extends Panel {
  private readonly hottest = new Query(
    this,
    () => {
      const { scope, comparing, state, search } = this.store;
      const sort = comparing ? ('selfChange' as const) : ('self' as const);
      return state.selected === null ? { scope, sort, search, offset: 0, limit: HOTTEST_COUNT } : null;
    },
    (request) => this.store.askSearching('functions', request),
  );

  private readonly selected = new Query(
    this,
    () => {
      const { scope, state } = this.store;
      return state.selected === null ? null : { scope, function: state.selected, byLine: state.byLine };
    },
    async ({ byLine, ...request }) => {
      const { store } = this;
      const [reply, paths, node] = await Promise.all([
        store.engine.ask('function', request),
        store.engine.ask('paths', { ...request, byLine, limit: PATH_COUNT }),
        request.scope.onlyMine ? store.findSelection(store.tree('calls')) : null,
      ]);
      return { reply, paths, folded: node?.node?.folded };
    },
  );

  /** A function in a list. Pointing at it shows its paths, and pressing it selects it. */
  private renderEntry(label: FunctionRef, weight: unknown, share: unknown): TemplateResult {
    const { store } = this;
    const target = label.function === null ? null : ({ kind: 'function', function: label.function } as const);
    const anchor = ({ currentTarget }: Event) => {
      const { left, top } = (currentTarget as HTMLElement).getBoundingClientRect();
      return { clientX: left, clientY: top - 16 };
    };
    const select = () => {
      store.card.close();
      store.selectFunction(label.function, { zoom: null });
    };
    const pin = (event: MouseEvent) => {
      event.preventDefault();
      store.card.pin(target, anchor(event));
    };
    return html`<li>
      <button
        class="entry"
        @click=${select}
        @contextmenu=${pin}
        @pointermove=${(event: PointerEvent) => event.pointerType === 'touch' || store.card.hover(target, anchor(event))}
        @pointerleave=${() => store.card.leave()}
        @focus=${(event: Event) => (event.target as Element).matches(':focus-visible') && store.card.hover(target, anchor(event))}
        @blur=${() => store.card.leave()}
      >
        ${functionLabel(label)}<span class="entry-weight">${weight}</span>${share}
      </button>
    </li>`;
  }

  private renderOverview({ functions, total, unit }: ReplyOf<'functions'>): TemplateResult {
    const { summary, comparing, search } = this.store;
    const entries = functions
      .filter(({ self, selfBefore = 0 }) => self !== selfBefore)
      .map((row) =>
        row.selfBefore === undefined
          ? this.renderEntry(
              row,
              formatEstimate(row.self, unit, row.estimated),
              bar(row.self, total, { waits: isWait(row) }),
            )
          : this.renderEntry(row, change(row.selfBefore, row.self, unit), nothing),
      );
    const formats = [...new Set(summary.files.map(({ format }) => format))].join(', ');
    const facts = [`Format: ${formats}.`, ...summary.notes, summary.whyNoCalls, ...summary.warnings];
    return html`<h3>${comparing ? 'Largest changes' : search ? 'Hottest matches' : 'Hottest functions'}<span>self</span></h3>
      ${entries.length > 0 ? html`<ol class="entries">${entries}</ol>` : html`<p class="uncovered">None.</p>`}
      <h3>About this profile</h3>
      ${facts.filter(Boolean).map((fact) => html`<p class="fact">${fact}</p>`)}`;
  }

  private renderCallers({ callers, callerCount, function: callee, unit }: ReplyOf<'function'>): TemplateResult {
    const entries = callers.slice(0, CALLER_COUNT).map((caller) => {
      const calls = caller.calls === null ? '' : `${plural(caller.calls, 'call')} · `;
      const weight = calls + formatEstimate(caller.total, unit, caller.estimated);
      return this.renderEntry(caller, weight, bar(caller.total, callee.total, caller));
    });
    return html`<h3>Callers<span>${callerCount > entries.length ? `${entries.length} of ${callerCount}` : ''}</span></h3>
      <ol class="entries">${entries}</ol>`;
  }

  private renderFunction({ reply, paths, folded }: NonNullable<Details['selected']['answer']>): TemplateResult {
    const { store } = this;
    const row = reply.function;
    return html`<button class="quiet close" aria-label="Clear the selection" @click=${() => store.selectFunction(null)}>
        ${icon('close')}
      </button>
      ${heading(row)}
      <h3>Over all its calls</h3>
      ${figures(store, row, reply)}
      <div class="actions">
        ${row.function === null ? nothing : functionActions(store, row.function, { hasFile: Boolean(fileOf(row)), folded })}
      </div>
      ${reply.callerCount > 0 ? this.renderCallers(reply) : nothing}
      <h3>Heaviest call paths</h3>
      ${pathList(store, paths, { room: 5, brief: true })}
      ${store.summary.whyNoCalls ? html`<p class="fact">${store.summary.whyNoCalls}</p>` : nothing}`;
  }

  protected override render(): unknown {
    const { selected, hottest } = this;
    if (selected.answer) return this.renderFunction(selected.answer);
    return hottest.answer ? this.renderOverview(hottest.answer) : html`<p class="fact">${selected.error}</p>`;
  }
}
