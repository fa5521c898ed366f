/** Turns a file or a URL into chunks of bytes. It runs in the worker. */
import { type Input, ignore, messageOf } from './messages.js';

export type Chunk = Uint8Array<ArrayBuffer>;

export interface ByteSource {
  size: number | null;
  /** A chunk is valid until the next one is asked for. */
  chunks: AsyncGenerator<Chunk>;
}

const CHUNK_BYTES = 1 << 20;
const YIELD_INTERVAL_MS = 50;

interface ChunkReader {
  read(): Promise<Chunk | undefined>;
  cancel(): Promise<void>;
}

/** The browser fills the stream while the engine parses, and one buffer serves every read. */
function readerOf(stream: ReadableStream<Chunk>): ChunkReader {
  try {
    const reader = stream.getReader({ mode: 'byob' });
    let buffer = new ArrayBuffer(CHUNK_BYTES);
    const read = async () => {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (value) buffer = value.buffer;
      return done ? undefined : value;
    };
    return { read, cancel: () => reader.cancel() };
  } catch {
    // Safari has no readers that take a buffer.
    const reader = stream.getReader();
    return { read: async () => (await reader.read()).value, cancel: () => reader.cancel() };
  }
}

/** Lets messages from the page in. Unlike a timer, it is never slowed down. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

async function* chunksOf(stream: ReadableStream<Chunk>, explain: (cause: string) => string): AsyncGenerator<Chunk> {
  const reader = readerOf(stream);
  let yieldedAt = performance.now();
  try {
    for (;;) {
      const chunk = await reader.read().catch((error) => {
        throw new Error(explain(messageOf(error)));
      });
      if (!chunk) return;
      yield chunk;
      // A stream that always has bytes ready would never leave a turn for a request to cancel.
      if (performance.now() - yieldedAt < YIELD_INTERVAL_MS) continue;
      await nextTask();
      yieldedAt = performance.now();
    }
  } finally {
    reader.cancel().catch(ignore);
  }
}

export async function openInput({ name, data }: Input, signal: AbortSignal): Promise<ByteSource> {
  if (typeof data !== 'string') {
    const explain = (cause: string) => `Could not read ${name} (${cause}). If it changed or moved, choose it again.`;
    return { size: data.size, chunks: chunksOf(data.stream(), explain) };
  }
  const response = await fetch(data, { signal }).catch(() => {
    throw new Error(
      `Could not fetch ${data}. Check the address. A file on another site must be served with an Access-Control-Allow-Origin header.`,
    );
  });
  if (!response.ok) throw new Error(`Could not fetch ${data}: HTTP ${response.status}. Check the address.`);
  const length = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  const explain = (cause: string) => `The download of ${data} broke off (${cause}). Try again.`;
  return { size: length || null, chunks: chunksOf(response.body ?? new Blob().stream(), explain) };
}
