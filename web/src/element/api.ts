/** The public face of <profile-viewer>. Every name here is kept in later releases. */
import type { ExportFormat, Metric, Summary, Unit } from '../engine/protocol.js';

export type { ExportFormat, Metric, Summary, Unit };

export type View = 'flame' | 'inverted' | 'tree' | 'callers' | 'functions' | 'neighbors' | 'source' | 'timeline';
export type Theme = 'auto' | 'light' | 'dark';

/** A profile's bytes, or where to fetch them: a string is a URL. */
export type ProfileData = Blob | ArrayBuffer | ArrayBufferView | URL | string;

export interface LoadOptions {
  /** What to call data that has no name of its own. */
  name?: string;
  /** An earlier profile to compare with. */
  baseline?: ProfileData | ProfileData[];
}

export interface ProfileLoadDetail {
  summary: Summary;
  /** The URLs that were loaded. Files and bytes have none. */
  src: string[];
  baseline: string[];
}

export interface ProfileErrorDetail {
  message: string;
}

/** The selected function, with its cost under the active filters. */
export interface ProfileSelectDetail {
  name: string;
  file: string | null;
  line: number | null;
  self: number;
  total: number;
  calls: number | null;
  unit: Unit;
}

export interface ProfileViewChangeDetail {
  viewState: string;
  /** Only the selection or the search changed, which is not worth a step in a history. */
  minor: boolean;
}

/** All of these bubble and are composed. */
export interface ProfileViewerEventMap {
  /** The first picture is on the screen. */
  'profile-load': CustomEvent<ProfileLoadDetail>;
  'profile-error': CustomEvent<ProfileErrorDetail>;
  /** The detail is null when the selection was cleared. */
  'profile-select': CustomEvent<ProfileSelectDetail | null>;
  'profile-view-change': CustomEvent<ProfileViewChangeDetail>;
}

/** Each property down to `loading` is also an attribute, of the same name unless it says otherwise. */
export interface ProfileViewer extends HTMLElement {
  /** The URL of a profile. */
  src: string | null;
  /** The URL of an earlier profile to compare with. */
  baseline: string | null;
  view: View | null;
  metric: Metric | null;
  /** A thread's name, or its index from 0. */
  thread: string | null;
  search: string | null;
  /** Attribute `focus`: the name of a function. Only the stacks that pass through it are shown. */
  focusFunction: string | null;
  /** Attribute `only-mine`: folds library frames. */
  onlyMine: boolean;
  /** Graphs have a box for each line instead of each function. */
  lines: boolean;
  /** `auto` follows the page around the element. */
  theme: Theme;
  /** One row of controls and no side panel. */
  compact: boolean;
  /** Attribute `full-page`: the viewer is the whole page, so it takes the keys and the wheel without a click. */
  fullPage: boolean;
  /** `lazy`, the default, fetches `src` when the element comes near the screen. */
  loading: 'lazy' | 'eager';

  /** The view, filters, zoom and selection as a query string. Set before a load, it applies to that load. */
  viewState: string;
  /** Null until a profile has loaded. */
  readonly summary: Summary | null;

  /**
   * Shows a profile; several are merged. Resolves once it is drawn. Rejects if it fails, when the earlier
   * profile stays, and with an `AbortError` if it is cancelled or another load replaces it.
   */
  load(data: ProfileData | ProfileData[], options?: LoadOptions): Promise<Summary>;
  /** Gives the source view these files. Resolves to the number that belong to the profile. */
  addSources(files: File[]): Promise<number>;
  /** `html` and `profrec` hold the whole profile. The others follow the metric and the filters. */
  export(format: ExportFormat): Promise<Blob>;
}

declare global {
  interface HTMLElementTagNameMap {
    'profile-viewer': ProfileViewer;
  }
  interface GlobalEventHandlersEventMap extends ProfileViewerEventMap {}
}
