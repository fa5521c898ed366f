/**
 * The requests that the engine answers (engine/api/) and its replies.
 *
 * Weights are in the metric's unit: seconds, bytes or samples. What a profile does not know is null.
 * Requests carry their whole context, so they can be made in any order; the engine caches what it derives.
 *
 * profcli also uses these, which the page has no need of:
 * - `begin` takes `keepOrder: false`, which sums samples so that memory follows distinct stacks.
 * - `paths` takes a function's `name` and a `frameLimit`, and replies with `known`: whether any frame is the target.
 * - `listing` takes `scope`, `tree` and `minShare`, and writes each node to the sink as a line of JSON.
 */

export type Metric = 'wall' | 'cpu' | 'memory' | 'gpu';
export type Unit = 'seconds' | 'bytes' | 'samples';

/** The same files, loaded in the same order, always give the same ids: a URL may hold them. */
export type FunctionId = number;
/**
 * A path from a tree's root, which is 0. It keeps its meaning across scopes until the next load, but a
 * URL may not hold it: store `NodeReply.labels` there, and turn that back into an id with `locate`.
 */
export type NodeId = number;

/** Which part of the profile to look at, and through which filters. */
export interface Scope {
  metric?: Metric;
  /** Indexes into `Summary.threads`. Absent: all. */
  threads?: number[];
  /** On the timeline's axis. */
  range?: [number, number];
  /** Folds each run of library frames into the frame that entered it. */
  onlyMine?: boolean;
  /** Folded frames that the user expanded again. */
  unfolded?: FunctionId[];
  focus?: FunctionId;
  /** Their own weight goes to their callers. */
  hidden?: FunctionId[];
  collapseRecursion?: boolean;
  /** Estimated calls go into one remainder under their exact caller. */
  hideEstimates?: boolean;
  /** Compares with the baseline. `shares` first scales the baseline to the same total. */
  compare?: 'absolute' | 'shares';
}

/**
 * Every tree has a root (depth 0, no function) that stands for all of it. `inverted` is the whole profile
 * by self weight. Under the root of `callers` and `callees` stands `function`, with its total.
 */
export interface TreeSpec {
  kind: 'calls' | 'inverted' | 'callers' | 'callees';
  function?: FunctionId;
  byLine?: boolean;
}

/** Matches name and file, ignoring case. A bad regular expression is an error reply. */
export interface Search {
  text: string;
  regex?: boolean;
}

/** `wait` is a measured `[waiting: REASON]` leaf; `likelyWait` is only inferred from the function's name. */
export type FunctionKind = 'code' | 'wait' | 'likelyWait' | 'gpu' | 'remainder' | 'root';

export interface FunctionRef {
  /** Null for a tree's root. */
  function: FunctionId | null;
  name: string;
  file: string | null;
  /** The first line; the executing line in a tree by line; the calling line in a stack. */
  line: number | null;
  /** What to colour by: the top-level package, or the file's name. Empty for built-ins. */
  package: string;
  library: boolean;
  kind: FunctionKind;
}

export interface Cost {
  self: number;
  total: number;
  /** The part of `total` spent waiting. `Summary.waits` says how that is known. */
  waiting: number;
  calls: number | null;
  estimated: boolean;
  /** Bounds on `total`, when it is estimated. */
  lower?: number;
  upper?: number;
  /** Only when comparing; `self` and `total` are then the values after. */
  selfBefore?: number;
  totalBefore?: number;
}

export interface MetricInfo {
  metric: Metric;
  unit: Unit;
  /** What was measured, in a few words, such as "growth in resident size". */
  meaning: string;
  /** The file has this figure for each line but not for stacks, so its trees are one level deep. */
  perLineOnly: boolean;
}

export interface Summary {
  files: { name: string; format: string }[];
  metrics: MetricInfo[];
  defaultMetric: Metric;
  threads: { name: string; process: string | null; pid: number | null; totals: Partial<Record<Metric, number>> }[];
  /** Repaired damage, and whatever else makes the profile less than it seems. */
  warnings: string[];
  /** How the profile was made. */
  notes: string[];
  /** Trees are rebuilt from a call graph (pstats), and may hold estimates. */
  fromCallGraph: boolean;
  /** Null if calls were counted; otherwise a sentence that says why they are unknown. */
  whyNoCalls: string | null;
  hasLines: boolean;
  waits: 'measured' | 'inferred' | 'unknown';
  /** `clock` is false when samples are only in order: they are laid end to end, and gaps are unknown. */
  timeline: { start: number; end: number; unit: Unit; clock: boolean } | null;
  baseline: { files: { name: string; format: string }[] } | null;
}

/** Part of every reply to a request with a scope. */
export interface Totals {
  metric: Metric;
  unit: Unit;
  total: number;
  totalBefore?: number;
}

export const BoxFlag = {
  estimated: 1,
  /** Matches the request's search. */
  matched: 2,
  /** Library frames are folded into this one: add its function to `Scope.unfolded` to see them. */
  folded: 4,
  /** Stands for siblings too narrow to draw. Its `node` and `label` are their parent's. */
  narrow: 8,
} as const;

export interface FlameReply extends Totals {
  /** All flame replies until the next load share one growing list. This is its part from `knownLabels` on. */
  labels: FunctionRef[];
  /** One past the deepest row in this reply, and whether there is anything below it. */
  rows: number;
  deeper: boolean;
  /** One entry per box, ordered by depth and then by x. */
  columns: {
    /** Fractions of the root's width. When comparing, a box is as wide as before and after together. */
    x: Float64Array;
    width: Float64Array;
    depth: Uint32Array;
    node: Uint32Array;
    /** Index into the whole list of labels. */
    label: Uint32Array;
    flags: Uint8Array;
    /** The share of the box spent waiting. */
    waiting: Float32Array;
    /** (after - before) / (after + before): 1 is new and -1 has vanished. 0 when not comparing. */
    change: Float32Array;
  };
}

export interface TreeRow extends FunctionRef, Cost {
  node: NodeId;
  /** From 0: the root has no row. */
  depth: number;
  hasChildren: boolean;
  expanded: boolean;
  matched: boolean;
  folded: boolean;
}

export interface FunctionRow extends FunctionRef, Cost {
  primitiveCalls: number | null;
  /** The total for each primitive call. */
  perCall: number | null;
}

export interface StackFrame extends FunctionRef {
  /** The text of `line`, when the source is known. */
  source: string | null;
}

export interface NodeReply extends Totals {
  /** Null if this scope has no such path. */
  node: (FunctionRef & Cost & { id: NodeId; x: number; width: number; depth: number; folded: boolean }) | null;
  /**
   * The path from the tree's root (left out) down to the node; only the innermost 200 of a deeper one.
   * `line` is the heaviest calling line, and `otherLines` counts the others that the box also stands for.
   */
  frames: (StackFrame & { node: NodeId; otherLines: number })[];
  labels: number[];
  /** Why the node is an estimate, in plain words. */
  why: string | null;
}

export interface PathsReply extends Totals {
  /** Weight of all paths to the target, their number, and the weight that `stacks` leaves out. */
  targetTotal: number;
  count: number;
  uncovered: number;
  /** Set when the metric asked for is per line only: the stacks are then of `metric`, not of this one. */
  perLineFigure: { metric: Metric; unit: Unit; value: number } | null;
  stacks: {
    weight: number;
    waiting: number;
    estimated: boolean;
    lower?: number;
    upper?: number;
    /** In the `calls` tree, by function or by line as the request says. */
    node: NodeId;
    /** Root first. `omitted` outer frames are left out of a very deep stack. */
    frames: StackFrame[];
    omitted: number;
  }[];
}

export interface LineCost {
  line: number;
  self: number;
  total: number;
  waiting: number;
  /** Figures that the file has only per line, whichever metric is shown. */
  figures: { metric: Metric; unit: Unit; value: number }[];
}

export interface TimelineReply {
  /** Indexes into `Summary.threads`, one per track. Empty when merged: there is then one track. */
  threads: number[];
  /** `buckets` entries per track: the share of each bucket spent in each state. */
  columns: {
    running: Float32Array;
    waiting: Float32Array;
    unknown: Float32Array;
    /** Index into `labels` of the leaf of the bucket's longest sample; 0xffffffff for none. */
    label: Uint32Array;
  };
  labels: FunctionRef[];
}

export type FunctionSort = 'self' | 'total' | 'waiting' | 'calls' | 'perCall' | 'name' | 'selfChange' | 'totalChange';
export type ExportFormat = 'profrec' | 'speedscope' | 'folded' | 'pstats' | 'svg' | 'html';
type Nothing = Record<never, never>;

/** Each operation's request (without `op`) and reply. */
export interface Operations {
  /** A load is `begin`, then `openFile`, pushed bytes and `closeFile` for each file, then `commit`. */
  begin: [{ slot: 'main' | 'baseline' }, Nothing];
  openFile: [{ name: string }, Nothing];
  /** `damage` says why the bytes stopped early, such as a broken gzip stream. It becomes a warning. */
  closeFile: [{ damage?: string }, Nothing];
  /** Until this succeeds, the earlier profile stays. A new main profile drops the baseline. */
  commit: [Nothing, Summary];
  abort: [Nothing, Nothing];
  dropBaseline: [Nothing, Summary];
  summary: [Nothing, Summary];
  /** `exactShare` is the part of the call tree's self weight that lies on exact paths. */
  overview: [{ scope: Scope }, Totals & { waiting: number; exactShare: number }];
  /** Boxes that overlap `from`..`to` (fractions of the root), in the rows asked for, for `pixels` of width. */
  flame: [
    {
      scope: Scope;
      tree: TreeSpec;
      from: number;
      to: number;
      pixels: number;
      firstRow: number;
      rowCount: number;
      search?: Search;
      knownLabels?: number;
    },
    FlameReply,
  ];
  /**
   * A page of the tree as a table. `find` asks for a node's row, which is null unless its ancestors are
   * expanded; `ancestors` lists those in any case.
   */
  rows: [
    { scope: Scope; tree: TreeSpec; expanded: NodeId[]; offset: number; limit: number; search?: Search; find?: NodeId },
    Totals & { count: number; rows: TreeRow[]; found: number | null; ancestors: NodeId[] },
  ];
  /** The chain of heaviest children below a node, to expand at once. */
  hotPath: [{ scope: Scope; tree: TreeSpec; node: NodeId }, { nodes: NodeId[] }];
  node: [{ scope: Scope; tree: TreeSpec; node: NodeId }, NodeReply];
  /** The node of these labels, the heaviest node of a function, or a node's neighbour. */
  locate: [
    { scope: Scope; tree: TreeSpec } & (
      | { labels: number[] }
      | { function: FunctionId }
      | { node: NodeId; step: 'parent' | 'child' | 'next' | 'previous' }
    ),
    { node: NodeId | null },
  ];
  /** A page of the function table, narrowed by the search. The two changes sort by size, whatever their sign. */
  functions: [
    {
      scope: Scope;
      sort: FunctionSort;
      ascending?: boolean;
      offset: number;
      limit: number;
      search?: Search;
      find?: FunctionId;
    },
    Totals & { count: number; functions: FunctionRow[]; found: number | null },
  ];
  /** One function, and its heaviest callers with the weight and the calls that came from each. */
  function: [
    { scope: Scope; function: FunctionId },
    Totals & {
      function: FunctionRow;
      callerCount: number;
      callers: (FunctionRef & { total: number; calls: number | null; estimated: boolean })[];
    },
  ];
  /** Functions of this name, or of this name in any class, heaviest first. */
  resolve: [{ scope: Scope; name: string }, { functions: FunctionRef[] }];
  /** The heaviest call paths to a function or a line. */
  paths: [
    { scope: Scope; limit: number; byLine?: boolean } & ({ function: FunctionId } | { file: string; line: number }),
    PathsReply,
  ];
  /**
   * The weight that matches, nested matches counted once, and the `index`th of the `count` matching
   * functions (it wraps both ways), heaviest first, with its heaviest node.
   */
  search: [
    { scope: Scope; tree: TreeSpec; search: Search; index: number },
    Totals & { matched: number; estimated: boolean; count: number; function: FunctionId | null; node: NodeId | null },
  ];
  /** The lines of a file that have a cost, in order. */
  lines: [{ scope: Scope; file: string }, Totals & { lines: LineCost[] }];
  source: [{ file: string }, { text: string | null }];
  /** Of these dropped paths, the ones that belong to a profiled file, each with that file. */
  matchSources: [{ paths: string[] }, { matches: { path: string; file: string }[] }];
  addSource: [{ file: string; text: string }, Nothing];
  /** Tracks are the threads in order, from `firstTrack`. `merged` gives one track of them all, for a minimap. */
  timeline: [
    { from: number; to: number; buckets: number; firstTrack: number; trackCount: number; merged?: boolean },
    TimelineReply,
  ];
  /**
   * Writes a file to the sink. `profrec` and `html` hold the whole profile; the others follow the scope.
   * `viewer` is the script of a saved page: it finds the profile, as base64 of a .profrec file, in the
   * element with the id `profile`.
   */
  export: [
    { scope: Scope; format: ExportFormat; lines?: boolean; threads?: boolean; title?: string; viewer?: string },
    { warnings: string[] },
  ];
}

/** The Embind class of wasm/bindings.cpp. A reply is JSON, and `{"error": "..."}` when the request fails. */
export interface WasmEngine {
  /** A view of the reusable input buffer, at least this long. It is valid until the next call. */
  inputBuffer(length: number): Uint8Array;
  /**
   * Reads the buffer's first `length` bytes into the open file. The host unpacks gzip, and `fileBytes` is how
   * much of the file as stored it has used so far, so that the engine can refuse a gzip bomb.
   */
  push(length: number, fileBytes: number): string;
  /** Only `export` calls the sink, with views that are valid during that call. */
  request(json: string, sink: ((bytes: Uint8Array) => void) | null): string;
  /** Views of the last reply's typed columns, valid until the next call. */
  columns(): Record<string, Float64Array | Float32Array | Uint32Array | Uint8Array>;
  delete(): void;
}
