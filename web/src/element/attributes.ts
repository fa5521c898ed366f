import type { Store } from '../state/store.js';
import { INITIAL_STATE, type ViewState } from '../state/view-state.js';
import type { ProfileViewer } from './api.js';

/** The element's properties that choose what it shows. */
export const VIEW_PROPERTIES = ['view', 'metric', 'thread', 'search', 'onlyMine', 'lines', 'focusFunction'] as const;
export type ViewProperty = (typeof VIEW_PROPERTIES)[number];

function findThreads({ summary, notify }: Store, thread: string | null): number[] {
  if (!thread) return [];
  const named = summary.threads.flatMap(({ name }, index) => (name === thread ? index : []));
  if (named.length > 0) return named;
  if (/^\d+$/.test(thread) && Number(thread) < summary.threads.length) return [Number(thread)];
  notify(`This profile has no thread "${thread}", so all threads are shown.`);
  return [];
}

async function findFunction(store: Store, name: string | null): Promise<number | null> {
  if (!name) return null;
  const { functions } = await store.engine.ask('resolve', { scope: {}, name });
  if (functions.length === 0) store.notify(`This profile has no function "${name}" to focus on.`);
  return functions[0]?.function ?? null;
}

/** Turns these of the element's properties into view state. */
export async function stateFromProperties(
  viewer: Pick<ProfileViewer, ViewProperty>,
  store: Store,
  names: readonly ViewProperty[],
): Promise<Partial<ViewState>> {
  const readers: Record<ViewProperty, () => Promise<Partial<ViewState>>> = {
    view: async () => ({ view: viewer.view ?? INITIAL_STATE.view }),
    async metric() {
      const { metric } = viewer;
      const missing = metric && !store.summary.metrics.some((info) => info.metric === metric);
      if (missing) store.notify(`This profile has no metric "${metric}", so it shows ${store.summary.defaultMetric}.`);
      return { metric };
    },
    thread: async () => ({ threads: findThreads(store, viewer.thread) }),
    search: async () => ({ search: viewer.search ?? '' }),
    onlyMine: async () => ({ onlyMine: viewer.onlyMine }),
    lines: async () => ({ byLine: viewer.lines }),
    focusFunction: async () => ({ focus: await findFunction(store, viewer.focusFunction) }),
  };
  return Object.assign({}, ...(await Promise.all(names.map((name) => readers[name]()))));
}
