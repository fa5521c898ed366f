import type { Chunk } from './byte-source.js';
import { ignore, messageOf } from './messages.js';

/** Takes unpacked bytes, and how much of the stored file has been used so far. */
export type Consumer = (bytes: Uint8Array, fileBytes: number) => void;

/** DecompressionStream unpacks all that it is given at once, and deflate can expand a thousandfold. */
const PACKED_SLICE_BYTES = 32 << 10;

/** Returns the first bytes, and the chunks again from the start. */
async function peek(chunks: AsyncGenerator<Chunk>, length: number): Promise<[number[], AsyncGenerator<Chunk>]> {
  const head: number[] = [];
  const held: Chunk[] = [];
  while (head.length < length) {
    const next = await chunks.next();
    if (next.done) break;
    head.push(...next.value.subarray(0, length));
    held.push(head.length < length ? next.value.slice() : next.value);
  }
  async function* replay(): AsyncGenerator<Chunk> {
    try {
      yield* held;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  }
  return [head, replay()];
}

async function gunzip(chunks: AsyncGenerator<Chunk>, consume: Consumer): Promise<string | undefined> {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let fileBytes = 0;
  let damage: string | undefined;
  const noteDamage = (error: unknown) => {
    damage ??= `its gzip stream is damaged or cut short near byte ${fileBytes} (${messageOf(error).replace(/\.$/, '')})`;
  };

  async function feed(): Promise<void> {
    for await (const chunk of chunks) {
      for (let offset = 0; offset < chunk.length; offset += PACKED_SLICE_BYTES) {
        const slice = chunk.subarray(offset, offset + PACKED_SLICE_BYTES);
        fileBytes += slice.length;
        await writer.write(slice).catch(noteDamage);
        if (damage) return;
      }
    }
    // Closing a stream that was cut short discards unread output. An empty write waits until there is none.
    await writer.write(new Uint8Array()).catch(noteDamage);
    await writer.close().catch(noteDamage);
  }

  async function drain(): Promise<void> {
    for (;;) {
      const next = await reader.read().catch(noteDamage);
      if (!next?.value) return;
      consume(next.value, fileBytes);
    }
  }

  try {
    await Promise.all([feed(), drain()]);
  } finally {
    reader.cancel().catch(ignore);
  }
  return damage;
}

/** Passes a file's content on, unpacked if it is gzip. Returns why it ended early, if it did. */
export async function unpack(stored: AsyncGenerator<Chunk>, consume: Consumer): Promise<string | undefined> {
  const [head, chunks] = await peek(stored, 2);
  if (head[0] === 0x1f && head[1] === 0x8b) return gunzip(chunks, consume);
  let fileBytes = 0;
  for await (const chunk of chunks) {
    fileBytes += chunk.length;
    consume(chunk, fileBytes);
  }
  return undefined;
}
