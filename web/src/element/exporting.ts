import { type ExportedFile, messageOf } from '../engine/messages.js';
import type { ExportFormat } from '../engine/protocol.js';
import { baseName } from '../render/format.js';
import type { Store } from '../state/store.js';
import { download } from './files.js';

export const EXPORT_FORMATS: Record<ExportFormat, { name: string; ending: string; type: string }> = {
  html: { name: 'Page with the viewer', ending: '.html', type: 'text/html' },
  svg: { name: 'Flame graph', ending: '.svg', type: 'image/svg+xml' },
  speedscope: { name: 'speedscope', ending: '.speedscope.json', type: 'application/json' },
  folded: { name: 'Folded stacks', ending: '.folded', type: 'text/plain' },
  pstats: { name: 'pstats', ending: '.pstats', type: 'application/octet-stream' },
  profrec: { name: 'Recording', ending: '.profrec', type: 'application/octet-stream' },
};

function titleOf({ summary }: Store): string {
  return baseName(summary.files[0]?.name ?? 'profile');
}

export async function exportProfile(store: Store, format: ExportFormat, threads = false): Promise<ExportedFile> {
  if (!Object.hasOwn(EXPORT_FORMATS, format)) {
    throw new TypeError(`"${format}" is not one of ${Object.keys(EXPORT_FORMATS).join(', ')}.`);
  }
  const request = { scope: store.scope, format, lines: store.state.byLine, threads, title: titleOf(store) };
  const { file, warnings } = await store.engine.export(request);
  return { file: new Blob([file], { type: EXPORT_FORMATS[format].type }), warnings };
}

export async function saveProfile(store: Store, format: ExportFormat, threads = false): Promise<void> {
  const stem = titleOf(store).replace(/(\.speedscope)?(\.\w+)?(\.gz)?$/, '') || 'profile';
  const name = stem + EXPORT_FORMATS[format].ending;
  store.notify(`Writing ${name}…`);
  try {
    const { file, warnings } = await exportProfile(store, format, threads);
    download(file, name);
    const contents = `It opens anywhere with no network, and holds the whole profile with any source code in it${store.comparing ? ', but not the baseline' : ''}.`;
    store.notify([`Saved ${name}.`, ...(format === 'html' ? [contents] : []), ...warnings].join(' '));
  } catch (error) {
    store.notify(`Could not write ${name}. ${messageOf(error)}`);
  }
}
