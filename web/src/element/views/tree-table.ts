import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { NodeId, TreeRow, TreeSpec } from '../../engine/protocol.js';
import { clamp } from '../../render/canvas.js';
import type { CardTarget } from '../../state/card-state.js';
import { isUpward, treeKey } from '../../state/view-state.js';
import { css, px } from '../css.js';
import { toggleFold } from '../filters.js';
import { icon } from '../icons.js';
import { fateTag, functionLabel, tag } from '../labels.js';
import { defineOnce } from '../panel.js';
import { costColumns } from './cost-columns.js';
import { type Column, Grid, type Page } from './grid.js';

const INDENT = 14;
/** The share of the table's width that indentation may take. */
const INDENT_SHARE = 0.22;
const FIRST_OPEN_DEPTH = 24;

/** The call tree or the caller tree. */
@defineOnce('truestack-tree-table')
export class TreeTable extends Grid<TreeRow> {
  @property({ attribute: false }) tree!: TreeSpec;

  private get expanded(): Set<NodeId> {
    return this.store.expandedRows.get(treeKey(this.tree)) ?? new Set();
  }

  protected override context() {
    const { scope, search } = this.store;
    return { scope, search, tree: this.tree, expanded: [...this.expanded] };
  }

  protected override describe() {
    const label = this.tree.kind === 'calls' ? 'Call tree' : 'Caller tree';
    return { role: 'treegrid' as const, label, empty: 'Nothing was measured here.' };
  }

  private setExpanded(nodes: NodeId[], open = true): void {
    const { expanded } = this;
    for (const node of nodes) expanded[open ? 'add' : 'delete'](node);
    this.store.expandedRows.set(treeKey(this.tree), expanded);
    this.requestUpdate();
  }

  private async hotPath(node: NodeId): Promise<NodeId[]> {
    return (await this.store.engine.ask('hotPath', { scope: this.store.scope, tree: this.tree, node })).nodes;
  }

  protected override fetchPage(offset: number, limit: number): Promise<Page<TreeRow>> {
    return this.store.askSearching('rows', { ...this.context(), offset, limit });
  }

  protected override selection(): unknown {
    return [this.store.state.selected, this.store.state.path];
  }

  protected override async findSelectedRow(): Promise<number | null> {
    const firstVisit = this.tree.kind === 'calls' && !this.store.expandedRows.has(treeKey(this.tree));
    if (firstVisit) this.setExpanded((await this.hotPath(0)).slice(0, FIRST_OPEN_DEPTH));
    const find = (await this.store.findSelection(this.tree))?.node?.id;
    if (find === undefined) return null;
    const ask = () => this.store.askSearching('rows', { ...this.context(), offset: 0, limit: 1, find });
    const { found, ancestors } = await ask();
    const selectionMoved = find !== (await this.store.findSelection(this.tree))?.node?.id;
    if (found !== null || selectionMoved) return found;
    this.setExpanded(ancestors);
    return (await ask()).found;
  }

  protected override select(row: TreeRow): Promise<void> {
    return this.store.selectNode(this.tree, row.node);
  }

  protected override cardTarget(row: TreeRow): CardTarget {
    return { kind: 'node', tree: this.tree, node: row.node, function: row.function };
  }

  protected override open(row: TreeRow): void {
    this.store.act(async () => {
      await this.select(row);
      if (row.folded && row.function !== null && !row.expanded) toggleFold(this.store, row.function);
      this.setExpanded([row.node], !row.expanded);
    });
  }

  private async moveSideways(key: string): Promise<void> {
    const { store, tree } = this;
    const row = (await this.selectedRow())?.row;
    if (key === '*') this.setExpanded([...(row ? [row.node] : []), ...(await this.hotPath(row?.node ?? 0))]);
    else if (!row || (key === 'ArrowRight' && row.expanded)) await this.moveBy(1);
    else if (key === 'ArrowRight' || (row.expanded && row.hasChildren))
      this.setExpanded([row.node], key === 'ArrowRight');
    else if (row.depth > 0) {
      const { node } = await store.engine.ask('locate', { scope: store.scope, tree, node: row.node, step: 'parent' });
      if (node) await store.selectNode(tree, node);
    }
  }

  protected override handleKey(key: string): boolean {
    const sideways = ['ArrowLeft', 'ArrowRight', '*'].includes(key);
    if (sideways) this.store.act(() => this.moveSideways(key));
    return sideways;
  }

  protected override rowAttributes({ depth, hasChildren, expanded, matched }: TreeRow) {
    return { look: matched ? 'matched' : '', level: depth + 1, expanded: hasChildren ? expanded : undefined };
  }

  private renderName(row: TreeRow, indent: number): TemplateResult {
    const toggle = (event: Event) => {
      event.stopPropagation();
      this.open(row);
    };
    return html`<span
        class="twisty"
        ${css({ 'margin-left': px(indent) })}
        @click=${toggle}
        @dblclick=${(event: Event) => event.stopPropagation()}
      >${row.hasChildren || row.folded ? icon(row.expanded && row.hasChildren ? 'down' : 'right') : nothing}</span>
      ${functionLabel(row, row.estimated)}
      ${row.folded ? tag('folded') : nothing}${fateTag(row)}`;
  }

  /** Deep in a tree, the levels that all visible rows share are left out, and the others move closer until they fit. */
  private indentation(): (depth: number) => number {
    const depths = this.visibleRows.map(({ depth }) => depth);
    const room = this.size.width * INDENT_SHARE;
    const deepest = Math.max(0, ...depths);
    const shared = Math.max(0, Math.min(deepest - Math.floor(room / INDENT), ...depths));
    const step = Math.min(INDENT, room / Math.max(1, deepest - shared));
    return (depth) => clamp((depth - shared) * step, 0, room);
  }

  protected override columns(): Column<TreeRow>[] {
    const indentOf = this.indentation();
    const title = this.tree.kind === 'calls' ? 'Function, then its callees' : 'Function, then its callers';
    // In a caller tree, self would only be the stacks that happen to start at a row.
    const costs = costColumns(this.store).filter((column) => !(isUpward(this.tree) && column.title.startsWith('Self')));
    return [...costs, { title, look: 'label', cell: (row) => this.renderName(row, indentOf(row.depth)) }];
  }
}
