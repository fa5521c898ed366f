import type { EngineClient } from '../engine/client.js';
import { ignore, messageOf, type ReplyOf, type RequestOf } from '../engine/messages.js';
import type {
  FlameReply,
  FunctionId,
  FunctionRef,
  FunctionSort,
  MetricInfo,
  NodeId,
  NodeReply,
  Scope,
  Search,
  Summary,
  TreeSpec,
} from '../engine/protocol.js';
import { CardState } from './card-state.js';
import { Observable } from './observable.js';
import { fitState, type NodePath, treeKey, type ViewState } from './view-state.js';

const TYPICAL_GRAPH = { pixels: 1000, rowCount: 50 };

/** One loaded profile and what the reader has chosen in it. Every panel draws from here. */
export class Store extends Observable {
  state: ViewState;
  readonly card = new CardState();
  /** The open rows of each tree table, kept while another view shows. */
  readonly expandedRows = new Map<string, Set<NodeId>>();
  /** Which of the search's matches was last visited. */
  matchIndex: number | null = null;
  /** Grows whenever the engine is given source text. */
  sourceRevision = 0;
  /** Until the first picture is drawn, requests that it does not need are held back. */
  drawn = false;
  private readonly boxLabels: FunctionRef[] = [];
  private lastAction: Promise<unknown> = Promise.resolve();

  constructor(
    readonly engine: EngineClient,
    readonly summary: Summary,
    state: ViewState,
    readonly notify: (message: string) => void,
  ) {
    super();
    this.state = fitState(state, summary);
  }

  get metric(): MetricInfo {
    const { metrics, defaultMetric } = this.summary;
    return metrics.find(({ metric }) => metric === (this.state.metric ?? defaultMetric)) ?? metrics[0];
  }

  get comparing(): boolean {
    return this.summary.baseline !== null;
  }

  /** Waits are only part of wall time. */
  get showsWaits(): boolean {
    return this.summary.waits !== 'unknown' && this.metric.metric === 'wall';
  }

  get scope(): Scope {
    const { threads, range, onlyMine, unfolded, focus, hidden, collapseRecursion, hideEstimates } = this.state;
    return {
      metric: this.metric.metric,
      threads: threads.length > 0 ? threads : undefined,
      range: range ?? undefined,
      onlyMine,
      unfolded: onlyMine ? unfolded : [],
      focus: focus ?? undefined,
      hidden,
      collapseRecursion,
      hideEstimates,
      compare: this.comparing ? (this.state.compareShares ? 'shares' : 'absolute') : undefined,
    };
  }

  get search(): Search | undefined {
    return this.state.search ? { text: this.state.search, regex: this.state.regex } : undefined;
  }

  get sort(): FunctionSort {
    return this.state.sort ?? (this.comparing ? 'selfChange' : 'self');
  }

  /** The tree of the whole profile that goes with the current view. */
  get mainTree(): TreeSpec {
    return this.tree(this.state.view === 'inverted' || this.state.view === 'callers' ? 'inverted' : 'calls');
  }

  tree(kind: TreeSpec['kind'], root?: FunctionId): TreeSpec {
    return { kind, function: root, byLine: this.state.byLine };
  }

  update(patch: Partial<ViewState>): void {
    const before = this.state;
    this.state = fitState({ ...before, ...patch }, this.summary);
    if (this.state.search !== before.search || this.state.regex !== before.regex) this.matchIndex = null;
    if (this.state.view !== before.view) {
      this.card.close();
      if (this.drawn) this.prepareView();
    }
    this.changed();
  }

  /** Sets the engine to derive what the view will ask for, while the page is still building that view. */
  prepareView(): void {
    const { engine, scope, mainTree: tree } = this;
    const { view } = this.state;
    const size = view === 'tree' || view === 'callers' ? { pixels: 1, rowCount: 2 } : TYPICAL_GRAPH;
    const request = ['functions', 'neighbors', 'source'].includes(view)
      ? engine.ask('functions', { scope, sort: 'self', offset: 0, limit: 1 })
      : this.askBoxes({ scope, tree, from: 0, to: 1, firstRow: 0, ...size });
    // The view meets the same failure, and shows it.
    request.catch(ignore);
  }

  markDrawn(): void {
    if (this.drawn) return;
    this.drawn = true;
    this.changed();
  }

  sourcesChanged(): void {
    this.sourceRevision++;
    this.changed();
  }

  /** Makes every panel draw again, as after a change of colours. */
  refresh(): void {
    this.changed();
  }

  /** Runs the reader's actions in order, so that a key pressed quickly starts from where the last one ended. */
  act(action: () => unknown): void {
    this.lastAction = this.lastAction.then(action).catch((error) => this.notify(messageOf(error)));
  }

  /** A pattern that is still being typed must not blank a view. The search box reports what is wrong with it. */
  askSearching<Op extends 'flame' | 'rows' | 'functions'>(op: Op, request: RequestOf<Op>): Promise<ReplyOf<Op>> {
    const reply = this.engine.ask(op, request);
    return request.search?.regex ? reply.catch(() => this.engine.ask(op, { ...request, search: undefined })) : reply;
  }

  /** The reply's `labels` are the whole list, and the same array every time. */
  async askBoxes(request: RequestOf<'flame'>): Promise<FlameReply> {
    const labels = this.boxLabels;
    const knownLabels = labels.length;
    const reply = await this.askSearching('flame', { ...request, knownLabels });
    for (const label of reply.labels.slice(labels.length - knownLabels)) labels.push(label);
    return { ...reply, labels };
  }

  /** The node at `path` if this tree has it, or else the heaviest node of `fallback`. */
  async findNode(tree: TreeSpec, path: NodePath | null, fallback: FunctionId | null = null): Promise<NodeReply | null> {
    const { scope, engine } = this;
    const locate = async (target: { labels: number[] } | { function: FunctionId }) => {
      const { node } = await engine.ask('locate', { scope, tree, ...target });
      const reply = node === null ? null : await engine.ask('node', { scope, tree, node });
      return reply?.node ? reply : null;
    };
    const exact = path?.tree === treeKey(tree) ? await locate({ labels: path.labels }) : null;
    return exact ?? (fallback === null ? null : locate({ function: fallback }));
  }

  findSelection(tree: TreeSpec): Promise<NodeReply | null> {
    return this.findNode(tree, this.state.path, this.state.selected);
  }

  selectFunction(selected: FunctionId | null, patch: Partial<ViewState> = {}): void {
    this.update({ selected, path: null, ...patch });
  }

  async selectNode(tree: TreeSpec, id: NodeId, { zoom = false, view = this.state.view } = {}): Promise<void> {
    const { node, labels } = await this.engine.ask('node', { scope: this.scope, tree, node: id });
    const path = node && labels.length > 0 ? { tree: treeKey(tree), labels } : null;
    // The graphs of one function's callers and callees would be replaced if the selected function moved.
    const selected = tree.function ?? node?.function ?? null;
    this.update({ view, selected, path, zoom: zoom ? path : this.state.zoom });
  }

  /** Zooms to a node, in a view that draws its tree as a graph. */
  showNode(tree: TreeSpec, node: NodeId): void {
    const callsView = this.state.view === 'timeline' ? 'timeline' : 'flame';
    const view = tree.kind === 'calls' ? callsView : tree.kind === 'inverted' ? 'inverted' : 'neighbors';
    this.card.close();
    this.act(() => this.selectNode(tree, node, { zoom: true, view }));
  }

  stepMatch(step: 1 | -1): void {
    this.act(async () => {
      const { scope, search, mainTree: tree } = this;
      if (!search) return;
      const index = (this.matchIndex ?? (step > 0 ? -1 : 0)) + step;
      const match = await this.engine.ask('search', { scope, tree, search, index });
      if (match.function === null) return;
      this.matchIndex = (index + match.count) % match.count;
      this.selectFunction(match.function);
    });
  }
}
