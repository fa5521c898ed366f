/** Writes a view state as a query string, and reads one back. Whatever cannot be read keeps its default. */
import type { FunctionSort, Metric, Summary } from '../engine/protocol.js';
import { hashText } from '../render/hash.js';
import { INITIAL_STATE, type NodePath, VIEWS, type ViewState } from './view-state.js';

interface Field<Value> {
  key: string;
  write(value: NonNullable<Value>): string;
  read(text: string): Value | undefined;
  /** The value holds ids, which mean nothing in another profile. */
  holdsIds?: boolean;
}

/** A longer path is left out, and its function stays selected. */
const LONGEST_PATH = 300;

const METRICS: Metric[] = ['wall', 'cpu', 'memory', 'gpu'];
const SORTS: FunctionSort[] = ['self', 'total', 'waiting', 'calls', 'perCall', 'name', 'selfChange', 'totalChange'];

function readIds(text: string): number[] | undefined {
  return /^\d{1,10}(\.\d{1,10})*$/.test(text) ? text.split('.').map(Number) : undefined;
}

function choice<Value extends string>(key: string, values: Value[]): Field<Value> {
  return { key, write: String, read: (text) => values.find((value) => value === text) };
}

function flag(key: string): Field<boolean> {
  return { key, write: () => '1', read: (text) => text === '1' };
}

function id(key: string): Field<number | null> {
  return { key, holdsIds: true, write: String, read: (text) => readIds(text)?.[0] };
}

function ids(key: string): Field<number[]> {
  return { key, holdsIds: true, write: (values) => values.join('.'), read: readIds };
}

function path(key: string): Field<NodePath | null> {
  return {
    key,
    holdsIds: true,
    write: ({ tree, labels }) => (labels.length > LONGEST_PATH ? '' : `${tree}-${labels.join('.')}`),
    read(text) {
      const [tree, rest = ''] = text.split('-');
      const labels = readIds(rest);
      return labels && { tree, labels };
    },
  };
}

const FIELDS: { [Name in keyof ViewState]: Field<ViewState[Name]> } = {
  view: choice('view', VIEWS),
  metric: choice('metric', METRICS),
  threads: ids('threads'),
  range: {
    key: 'range',
    holdsIds: true,
    write: (range) => range.join('_'),
    read(text) {
      const [from, to] = text.split('_').map(Number);
      return Number.isFinite(to - from) && from < to ? [from, to] : undefined;
    },
  },
  onlyMine: flag('only-mine'),
  unfolded: ids('unfolded'),
  focus: id('focus'),
  hidden: ids('hidden'),
  collapseRecursion: flag('collapse-recursion'),
  hideEstimates: flag('hide-estimates'),
  compareShares: flag('shares'),
  byLine: flag('lines'),
  search: { key: 'search', write: String, read: String },
  regex: flag('regex'),
  sort: choice('sort', SORTS),
  ascending: flag('ascending'),
  selected: id('selected'),
  path: path('path'),
  zoom: path('zoom'),
};

const FIELD_LIST = Object.entries(FIELDS) as [keyof ViewState, Field<unknown>][];

/** Tells whether ids were written for this profile. */
function fingerprint({ files, threads, baseline }: Summary): string {
  return hashText(JSON.stringify([files, threads, baseline])).toString(36);
}

export function writeState(state: ViewState, summary: Summary): string {
  const parameters = new URLSearchParams();
  let holdsIds = false;
  for (const [name, field] of FIELD_LIST) {
    const value = state[name];
    const text = value === null || value === INITIAL_STATE[name] ? '' : field.write(value);
    if (!text) continue;
    parameters.set(field.key, text);
    holdsIds ||= Boolean(field.holdsIds);
  }
  if (holdsIds) parameters.set('of', fingerprint(summary));
  return parameters.toString();
}

export function readState(query: string, summary: Summary): Partial<ViewState> {
  const parameters = new URLSearchParams(query);
  const sameProfile = parameters.get('of') === fingerprint(summary);
  const entries = FIELD_LIST.map(([name, field]) => {
    const text = parameters.get(field.key);
    return [name, text === null || (field.holdsIds && !sameProfile) ? undefined : field.read(text)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
