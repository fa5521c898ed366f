import type { View } from '../element/api.js';
import type { FunctionId, FunctionSort, Metric, Summary, TreeSpec } from '../engine/protocol.js';

/** A node, named in a way that outlasts the engine's ids: by its tree and the labels on the way to it. */
export interface NodePath {
  tree: string;
  labels: number[];
}

/** All that the reader has chosen. It is plain data, so a URL can hold it. */
export interface ViewState {
  view: View;
  /** Null: the profile's default. */
  metric: Metric | null;
  /** Empty: all. */
  threads: number[];
  range: [number, number] | null;
  onlyMine: boolean;
  unfolded: FunctionId[];
  focus: FunctionId | null;
  hidden: FunctionId[];
  collapseRecursion: boolean;
  hideEstimates: boolean;
  compareShares: boolean;
  byLine: boolean;
  search: string;
  regex: boolean;
  /** Null: by self, or by its change when comparing. */
  sort: FunctionSort | null;
  ascending: boolean;
  selected: FunctionId | null;
  /** Which of the selected function's nodes was picked. Other trees show its heaviest one. */
  path: NodePath | null;
  zoom: NodePath | null;
}

export const INITIAL_STATE: ViewState = {
  view: 'flame',
  metric: null,
  threads: [],
  range: null,
  onlyMine: false,
  unfolded: [],
  focus: null,
  hidden: [],
  collapseRecursion: false,
  hideEstimates: false,
  compareShares: false,
  byLine: false,
  search: '',
  regex: false,
  sort: null,
  ascending: false,
  selected: null,
  path: null,
  zoom: null,
};

export const VIEW_NAMES: Record<View, string> = {
  flame: 'Flame graph',
  inverted: 'Inverted',
  tree: 'Call tree',
  callers: 'Caller tree',
  functions: 'Functions',
  neighbors: 'Callers & callees',
  source: 'Source',
  timeline: 'Timeline',
};

export const VIEWS = Object.keys(VIEW_NAMES) as View[];

export function viewsOf(summary: Summary): View[] {
  return VIEWS.filter((view) => view !== 'timeline' || summary.timeline);
}

export function treeKey({ kind, function: root, byLine }: TreeSpec): string {
  return `${kind}${root ?? ''}${byLine ? 'L' : ''}`;
}

/** Whether a tree runs from callees up to their callers. */
export function isUpward({ kind }: TreeSpec): boolean {
  return kind === 'inverted' || kind === 'callers';
}

/** Drops the choices that this profile cannot honour. */
export function fitState(state: ViewState, summary: Summary): ViewState {
  return {
    ...state,
    view: viewsOf(summary).includes(state.view) ? state.view : 'flame',
    metric: summary.metrics.some(({ metric }) => metric === state.metric) ? state.metric : null,
    threads: state.threads.filter((thread) => thread < summary.threads.length),
    range: summary.timeline && state.range,
    byLine: state.byLine && summary.hasLines,
    sort: !summary.baseline && state.sort?.endsWith('Change') ? null : state.sort,
  };
}
