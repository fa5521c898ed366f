import type { Store } from './store.js';

/** A file of the reader's, which is only opened if the profile names it. */
export interface SourceFile {
  path: string;
  open(): Promise<File>;
}

export function isSourceName(name: string): boolean {
  return /\.(py[iwx]?|pxd)$/i.test(name);
}

export function toSourceFile(file: File): SourceFile {
  return { path: file.webkitRelativePath || file.name, open: async () => file };
}

/** Gives the engine the files that belong to the profile, and returns their number. */
export async function addSources(store: Store, files: SourceFile[]): Promise<number> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const { matches } = await store.engine.ask('matchSources', { paths: [...byPath.keys()] });
  for (const { path, file } of matches) {
    const text = await (await byPath.get(path)?.open())?.text();
    if (text !== undefined) await store.engine.ask('addSource', { file, text });
  }
  store.sourcesChanged();
  return matches.length;
}
