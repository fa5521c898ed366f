import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { FunctionId, FunctionRow } from '../../engine/protocol.js';
import { fileOf } from '../../render/format.js';
import type { Shell } from '../commands.js';
import { defineOnce, Panel, Query } from '../panel.js';
import './flame-graph.js';
import './source-view.js';

const CANDIDATE_COUNT = 100;

/** The views that are about one function: the selected one, or else the hottest of the program's own. */
@defineOnce('truestack-function-views')
export class FunctionViews extends Panel {
  @property({ attribute: false }) shell!: Shell;

  private readonly subject = new Query(
    this,
    () => ({ scope: this.store.scope, selected: this.store.state.selected }),
    async ({ selected }) => {
      const row = await this.findSubject(selected);
      if (!row || row.line !== null) return row;
      // Some files know only executing lines. The source then opens at the function's heaviest one.
      const heaviest = await this.store.findNode(this.store.tree('calls'), null, row.function);
      return { ...row, line: heaviest?.frames.at(-1)?.line ?? null };
    },
  );

  override get isView(): boolean {
    return true;
  }

  private async findSubject(selected: FunctionId | null): Promise<FunctionRow | undefined> {
    const { engine, scope } = this.store;
    if (selected !== null) return (await engine.ask('function', { scope, function: selected })).function;
    const { functions } = await engine.ask('functions', { scope, sort: 'self', offset: 0, limit: CANDIDATE_COUNT });
    const withFile = functions.filter(fileOf);
    return withFile.find(({ library }) => !library) ?? withFile[0] ?? functions[0];
  }

  private renderNeighbors({ function: id, name }: FunctionRow): TemplateResult {
    const { store } = this;
    return html`<truestack-flame-graph
        upward
        label="Callers of ${name}"
        .store=${store}
        .tree=${store.tree('callers', id ?? undefined)}
      ></truestack-flame-graph>
      <truestack-flame-graph
        label="Callees of ${name}"
        .store=${store}
        .tree=${store.tree('callees', id ?? undefined)}
      ></truestack-flame-graph>`;
  }

  protected override render(): TemplateResult {
    const { answer: subject, error, settled } = this.subject;
    const { store } = this;
    if (!subject) return html`<p class="placeholder">${error ?? (settled ? 'Nothing was measured here.' : '')}</p>`;
    if (store.state.view === 'neighbors') return this.renderNeighbors(subject);
    if (!fileOf(subject))
      return html`<p class="placeholder">${subject.name} has no source file. Select one of its callers.</p>`;
    return html`<truestack-source-view .store=${store} .shell=${this.shell} .subject=${subject}></truestack-source-view>`;
  }

  protected override updated(): void {
    if (this.subject.settled && !this.querySelector(':scope > :not(.placeholder)')) this.store.markDrawn();
  }
}
