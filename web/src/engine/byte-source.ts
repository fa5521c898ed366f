/** Turns a file or a URL into chunks of bytes. It runs in the worker. */
import { type Input, ignore, messageOf } from './messages.js';

export type Chunk = Uint8Array<ArrayBuffer>;

export interface ByteSource {
  size: number | null;
  /** A chunk is valid until the next one is asked for. */
  chunks: AsyncGenerator<Chunk>;
}

const SLICE_BYTES = 2 << 20;
const SLICES_AHEAD = 3;

/** Keeps several reads in flight, so that the browser fetches the next slices while the engine parses this one. */
async function* readBlob(blob: Blob, name: string): AsyncGenerator<Chunk> {
  const reads: Promise<ArrayBuffer>[] = [];
  for (let offset = 0; ; ) {
    for (; reads.length <= SLICES_AHEAD && offset < blob.size; offset += SLICE_BYTES) {
      const read = blob.slice(offset, offset + SLICE_BYTES).arrayBuffer();
      read.catch(ignore);
      reads.push(read);
    }
    const slice = await reads.shift()?.catch((error) => {
      throw new Error(`Could not read ${name}: ${messageOf(error)} If it changed or moved, choose it again.`);
    });
    if (!slice) return;
    yield new Uint8Array(slice);
  }
}

async function* readBody(response: Response): AsyncGenerator<Chunk> {
  const reader = response.body?.getReader();
  if (!reader) return;
  const brokeOff = () => {
    throw new Error(`The download of ${response.url} broke off. Try again.`);
  };
  try {
    for (;;) {
      const { value } = await reader.read().catch(brokeOff);
      if (!value) return;
      yield value;
    }
  } finally {
    reader.cancel().catch(ignore);
  }
}

export async function openInput({ name, data }: Input, signal: AbortSignal): Promise<ByteSource> {
  if (typeof data !== 'string') return { size: data.size, chunks: readBlob(data, name) };
  const response = await fetch(data, { signal }).catch(() => {
    throw new Error(
      `Could not fetch ${data}. Check the address. A file on another site must be served with an Access-Control-Allow-Origin header.`,
    );
  });
  if (!response.ok) throw new Error(`Could not fetch ${data}: HTTP ${response.status}. Check the address.`);
  const length = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  return { size: length || null, chunks: readBody(response) };
}
