/** Getting files from the reader, and handing files back. */
import { isSourceName, type SourceFile, toSourceFile } from '../state/sources.js';

/** Never resolves if the reader cancels. */
export function pickFiles(
  options: Partial<Pick<HTMLInputElement, 'accept' | 'webkitdirectory'>> = {},
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true }, options);
  return new Promise((resolve) => {
    input.onchange = () => input.files?.length && resolve([...input.files]);
    input.click();
  });
}

async function listSources(folders: FileSystemDirectoryEntry[]): Promise<SourceFile[]> {
  const sources: SourceFile[] = [];
  const readers = folders.map((folder) => folder.createReader());
  for (let reader = readers.pop(); reader; reader = readers.pop()) {
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    // A reader gives its entries in batches, and then an empty one.
    if (entries.length > 0) readers.push(reader);
    for (const entry of entries) {
      if (entry.isDirectory && entry.name !== '.git') {
        readers.push((entry as FileSystemDirectoryEntry).createReader());
      } else if (entry.isFile && isSourceName(entry.name)) {
        const open = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        sources.push({ path: entry.fullPath.slice(1), open });
      }
    }
  }
  return sources;
}

/** Sorts a drop into profiles and source. `sources` is null if it held neither a Python file nor a folder. */
export async function readDrop(transfer: DataTransfer): Promise<{ profiles: File[]; sources: SourceFile[] | null }> {
  const files: File[] = [];
  const folders: FileSystemDirectoryEntry[] = [];
  for (const item of transfer.items) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) folders.push(entry as FileSystemDirectoryEntry);
    else if (file) files.push(file);
  }
  const profiles = files.filter(({ name }) => !isSourceName(name));
  const loose = files.filter(({ name }) => isSourceName(name)).map(toSourceFile);
  const hasSources = loose.length + folders.length > 0;
  return { profiles, sources: hasSources ? loose.concat(await listSources(folders)) : null };
}

export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
