import { html, type TemplateResult } from 'lit';
import { type ActiveFilter, activeFilters } from '../filters.js';
import { icon } from '../icons.js';
import { defineOnce, Panel, Query } from '../panel.js';

/** The active filters, each as a button that removes it. */
@defineOnce('truestack-chips')
export class Chips extends Panel {
  private readonly names = new Query(
    this,
    () => activeFilters(this.store).flatMap(({ subject }) => subject ?? []),
    async (ids) => {
      const replies = await Promise.all(
        ids.map((id) => this.store.engine.ask('function', { scope: {}, function: id })),
      );
      return new Map(replies.map((reply) => [reply.function.function, reply.function.name]));
    },
  );

  private renderChip({ label, subject, removal }: ActiveFilter): TemplateResult {
    const text = subject === undefined ? label : `${label} ${this.names.answer?.get(subject) ?? '…'}`;
    return html`<button class="chip" aria-label="Remove filter: ${text}" @click=${() => this.store.update(removal)}>
      <span>${text}</span>${icon('close')}
    </button>`;
  }

  protected override render(): TemplateResult[] {
    return activeFilters(this.store).map((filter) => this.renderChip(filter));
  }
}
