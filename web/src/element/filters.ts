import type { FunctionId } from '../engine/protocol.js';
import { formatWeight } from '../render/format.js';
import type { Store } from '../state/store.js';
import type { ViewState } from '../state/view-state.js';

export interface ActiveFilter {
  label: string;
  /** A function whose name follows the label. */
  subject?: FunctionId;
  removal: Partial<ViewState>;
}

export function activeFilters({ state, summary }: Store): ActiveFilter[] {
  const filters: ActiveFilter[] = [];
  if (state.onlyMine) filters.push({ label: 'Only my code', removal: { onlyMine: false, unfolded: [] } });
  if (state.collapseRecursion) filters.push({ label: 'Recursion collapsed', removal: { collapseRecursion: false } });
  if (state.hideEstimates) filters.push({ label: 'Estimates hidden', removal: { hideEstimates: false } });
  if (state.threads.length > 0) {
    const [first, ...others] = state.threads;
    const label = others.length > 0 ? `${state.threads.length} threads` : `Thread: ${summary.threads[first].name}`;
    filters.push({ label, removal: { threads: [] } });
  }
  if (state.range && summary.timeline) {
    const { start, unit } = summary.timeline;
    const [from, to] = state.range.map((point) => formatWeight(point - start, unit));
    filters.push({ label: `Range: ${from} to ${to}`, removal: { range: null } });
  }
  if (state.focus !== null) filters.push({ label: 'Focus:', subject: state.focus, removal: { focus: null } });
  for (const [list, label] of [['unfolded', 'Expanded:'] as const, ['hidden', 'Hidden:'] as const]) {
    for (const subject of state[list]) {
      filters.push({ label, subject, removal: { [list]: state[list].filter((id) => id !== subject) } });
    }
  }
  return filters;
}

export function hideFunction(store: Store, id: FunctionId): void {
  const { hidden, focus } = store.state;
  store.selectFunction(null, { hidden: [...new Set([...hidden, id])], focus: focus === id ? null : focus });
}

export function toggleFold(store: Store, id: FunctionId): void {
  const { unfolded } = store.state;
  store.update({ unfolded: unfolded.includes(id) ? unfolded.filter((other) => other !== id) : [...unfolded, id] });
}
