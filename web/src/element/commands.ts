/** Every action that does not belong to one view. Keys, buttons and the help all come from this list. */
import type { FunctionId } from '../engine/protocol.js';
import type { Loader } from '../state/loader.js';
import type { Store } from '../state/store.js';
import { VIEW_NAMES, VIEWS, viewsOf } from '../state/view-state.js';
import { copyTraceback } from './card/traceback.js';
import { saveProfile } from './exporting.js';
import { activeFilters, hideFunction, toggleFold } from './filters.js';

/** What the viewer does for its parts. */
export interface Shell {
  readonly loader: Loader;
  readonly fullPage: boolean;
  openProfiles(): void;
  openBaseline(): void;
  openSources(folder: boolean): void;
  togglePopover(id: string): void;
  focusSearch(): void;
  toggleDetails(): void;
  toggleTheme(): void;
  /** Pins the card of whatever is selected in the view. */
  pinSelection(): void;
}

export interface Command {
  /** As `KeyboardEvent.key`. */
  key: string;
  label: string;
  group: 'Views' | 'Filters' | 'Selected function' | 'Files' | 'General';
  available?(store: Store, shell: Shell): boolean;
  /** For a switch: whether it is on. */
  on?(store: Store): boolean;
  run(store: Store, shell: Shell): void;
}

type Flag = 'onlyMine' | 'collapseRecursion' | 'hideEstimates' | 'byLine' | 'regex' | 'compareShares';

function toggle(key: string, label: string, flag: Flag, available?: Command['available']): Command {
  const on = (store: Store) => store.state[flag];
  const also = flag === 'onlyMine' ? { unfolded: [] } : {};
  return { key, label, group: 'Filters', available, on, run: (store) => store.update({ [flag]: !on(store), ...also }) };
}

function onSelection(key: string, label: string, run: (store: Store, selected: FunctionId) => void): Command {
  return {
    key,
    label,
    group: 'Selected function',
    run: (store) => store.act(() => store.state.selected !== null && run(store, store.state.selected)),
  };
}

function nextMetric(store: Store): void {
  const { metrics } = store.summary;
  store.update({ metric: metrics[(metrics.indexOf(store.metric) + 1) % metrics.length].metric });
}

function togglePin(store: Store, shell: Shell): void {
  const { card } = store;
  if (card.pinned) card.close();
  else if (card.target) card.pin(card.target, card.anchor);
  else store.act(() => shell.pinSelection());
}

function dismiss(store: Store): void {
  if (store.card.target) store.card.close();
  else store.selectFunction(null, { zoom: null });
}

const comparing = (store: Store) => store.comparing;
const mergesTwo = (store: Store, { loader }: Shell) => !store.comparing && loader.files.main.length === 2;

export const COMMANDS = {
  metric: {
    key: 'm',
    label: 'Next metric',
    group: 'Views',
    available: (store) => store.summary.metrics.length > 1,
    run: nextMetric,
  },
  details: { key: 'd', label: 'Side panel', group: 'Views', run: (_, shell) => shell.toggleDetails() },

  search: { key: '/', label: 'Search', group: 'Filters', run: (_, shell) => shell.focusSearch() },
  nextMatch: { key: 'n', label: 'Next match', group: 'Filters', run: (store) => store.stepMatch(1) },
  previousMatch: { key: 'N', label: 'Previous match', group: 'Filters', run: (store) => store.stepMatch(-1) },
  regex: toggle('.', 'Regular expression', 'regex'),
  onlyMine: toggle('o', 'Only my code', 'onlyMine'),
  byLine: toggle('l', 'Lines', 'byLine', (store) => store.summary.hasLines),
  collapseRecursion: toggle('r', 'Collapse recursion', 'collapseRecursion'),
  hideEstimates: toggle('x', 'Hide estimates', 'hideEstimates', (store) => store.summary.fromCallGraph),
  compareShares: toggle('%', 'Compare as shares', 'compareShares', comparing),
  threads: {
    key: 't',
    label: 'Choose threads',
    group: 'Filters',
    available: (store) => store.summary.threads.length > 1,
    run: (_, shell) => shell.togglePopover('threads'),
  },
  removeFilter: {
    key: 'Backspace',
    label: 'Remove the last filter',
    group: 'Filters',
    run: (store) => store.update(activeFilters(store).at(-1)?.removal ?? {}),
  },

  pin: { key: 'p', label: 'Pin the card', group: 'Selected function', run: togglePin },
  copy: { key: 'c', label: 'Copy as a traceback', group: 'Selected function', run: (store) => copyTraceback(store) },
  focus: onSelection('f', 'Focus on it', (store, focus) => store.update({ focus, path: null, zoom: null })),
  hide: onSelection('h', 'Hide it', hideFunction),
  unfold: { ...onSelection('e', 'Expand its library frames', toggleFold), available: (store) => store.state.onlyMine },

  open: {
    key: 'O',
    label: 'Open profiles',
    group: 'Files',
    available: (_, shell) => shell.fullPage,
    run: (_, shell) => shell.openProfiles(),
  },
  compare: { key: 'B', label: 'Compare with a baseline', group: 'Files', run: (_, shell) => shell.openBaseline() },
  compareMerged: {
    key: 'C',
    label: 'Compare the merged files',
    group: 'Files',
    available: mergesTwo,
    run: (_, { loader }) => loader.compareMerged(),
  },
  swap: {
    key: 'X',
    label: 'Swap before and after',
    group: 'Files',
    available: comparing,
    run: (_, { loader }) => loader.swap(),
  },
  merge: {
    key: 'M',
    label: 'Merge instead',
    group: 'Files',
    available: comparing,
    run: (_, { loader }) => loader.merge(),
  },
  stopComparing: {
    key: 'Q',
    label: 'Stop comparing',
    group: 'Files',
    available: comparing,
    run: (_, { loader }) => loader.setBaseline([]),
  },
  addSources: { key: 'A', label: 'Add source files', group: 'Files', run: (_, shell) => shell.openSources(false) },
  addFolder: { key: 'F', label: 'Add a source folder', group: 'Files', run: (_, shell) => shell.openSources(true) },
  export: { key: 'E', label: 'Export', group: 'Files', run: (_, shell) => shell.togglePopover('export') },
  share: { key: 'S', label: 'Share as one page', group: 'Files', run: (store) => saveProfile(store, 'html') },

  dismiss: { key: 'Escape', label: 'Close the card, or reset', group: 'General', run: dismiss },
  theme: {
    key: 'T',
    label: 'Light or dark',
    group: 'General',
    available: (_, shell) => shell.fullPage,
    run: (_, shell) => shell.toggleTheme(),
  },
  help: { key: '?', label: 'List the keys', group: 'General', run: (_, shell) => shell.togglePopover('help') },
} satisfies Record<string, Command>;

export const VIEW_COMMANDS = VIEWS.map(
  (view, index): Command => ({
    key: String(index + 1),
    label: VIEW_NAMES[view],
    group: 'Views',
    available: (store) => viewsOf(store.summary).includes(view),
    on: (store) => store.state.view === view,
    run: (store) => store.act(() => store.update({ view })),
  }),
);

export function isAvailable(command: Command, store: Store, shell: Shell): boolean {
  return command.available?.(store, shell) ?? true;
}

export function availableCommands(store: Store, shell: Shell): Command[] {
  return [...VIEW_COMMANDS, ...Object.values(COMMANDS)].filter((command) => isAvailable(command, store, shell));
}

export function keyName(key: string): string {
  return key === 'Escape' ? 'Esc' : /^[A-Z]$/.test(key) ? `Shift+${key}` : key;
}

/** Whether a key press belongs to the browser. AltGr, which some layouts need for `/`, reports Ctrl and Alt. */
export function isBrowserKey(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
}
