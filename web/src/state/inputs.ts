import type { ProfileData } from '../element/api.js';
import type { Input } from '../engine/messages.js';

function nameInUrl({ protocol, pathname, host }: URL): string | undefined {
  if (protocol === 'data:' || protocol === 'blob:') return undefined;
  const name = pathname.split('/').findLast(Boolean) ?? host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function toInput(data: ProfileData, name: string | undefined): Input {
  if (typeof data === 'string' || data instanceof URL) {
    if (!URL.canParse(data, document.baseURI)) throw new TypeError(`"${data}" is not a URL.`);
    const url = new URL(data, document.baseURI);
    return { name: name ?? nameInUrl(url) ?? 'profile', data: url.href };
  }
  // Tags, unlike instanceof, also recognise objects that were made in another frame.
  const tag = Object.prototype.toString.call(data).slice('[object '.length, -1);
  if (tag === 'File') return { name: (data as File).name, data: data as File };
  if (tag === 'Blob' || tag === 'ArrayBuffer' || ArrayBuffer.isView(data)) {
    return { name: name ?? 'profile', data: new Blob([data as BlobPart]) };
  }
  throw new TypeError(`A profile must be a File, a Blob, bytes or a URL, not ${tag}.`);
}

export function toInputs(data: ProfileData | ProfileData[], name?: string): Input[] {
  return [data].flat().map((item) => toInput(item, name));
}

export function urlsOf(inputs: Input[]): string[] {
  return inputs.flatMap(({ data }) => (typeof data === 'string' ? [data] : []));
}

/** Files that say nothing of their age keep their order. */
export function oldestFirst(inputs: Input[]): Input[] {
  const age = ({ data }: Input) => (data instanceof File ? data.lastModified : 0);
  return inputs.toSorted((a, b) => age(a) - age(b));
}
