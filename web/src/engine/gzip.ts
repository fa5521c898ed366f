import type { Chunk } from './byte-source.js';
import { ignore, messageOf } from './messages.js';

/** Takes unpacked bytes, and how much of the stored file has been used so far. */
export type Consumer = (bytes: Uint8Array, fileBytes: number) => void;

/** DecompressionStream unpacks all that it is given at once, and deflate can expand a thousandfold. */
const PACKED_SLICE_BYTES = 32 << 10;
const MAGIC = [0x1f, 0x8b, 0x08];
/** How browsers word it when bytes follow a whole member. */
const PAST_THE_END = /(after|past) (the )?end/i;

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

/** One member of a gzip file. Files that were joined, or appended to, have several. */
class Member {
  /** Why the stream stopped, if it failed. */
  failure: string | undefined;
  private readonly writer: WritableStreamDefaultWriter<BufferSource>;
  private readonly drained: Promise<void>;

  constructor(consume: (bytes: Uint8Array) => void) {
    const { readable, writable } = new DecompressionStream('gzip');
    this.writer = writable.getWriter();
    this.drained = this.drain(readable.getReader(), consume);
    this.drained.catch(ignore); // `close` throws it.
  }

  private readonly fail = (error: unknown): void => {
    this.failure ??= messageOf(error).replace(/^Failed to execute .*?: |\.$/g, '');
  };

  private async drain(reader: ReadableStreamDefaultReader<Chunk>, consume: (bytes: Uint8Array) => void): Promise<void> {
    try {
      for (;;) {
        const next = await reader.read().catch(this.fail);
        if (!next?.value) return;
        consume(next.value);
      }
    } finally {
      reader.cancel().catch(ignore);
    }
  }

  write(bytes: Chunk): Promise<void> {
    return this.writer.write(bytes).catch(this.fail);
  }

  /** Waits until no output is unread, since a failure would discard it. */
  flush(): Promise<void> {
    return this.write(new Uint8Array());
  }

  async close(): Promise<void> {
    await this.flush();
    await this.writer.close().catch(this.fail);
    await this.drained;
  }
}

/** A byte that may start a member is a slice of its own: only by refusing it does a stream tell that it has ended. */
function* slicesOf(chunk: Chunk): Generator<Chunk> {
  let from = 0;
  function* upTo(end: number): Generator<Chunk> {
    for (; from < end; from = Math.min(end, from + PACKED_SLICE_BYTES)) {
      yield chunk.subarray(from, Math.min(end, from + PACKED_SLICE_BYTES));
    }
  }
  for (let at = chunk.indexOf(MAGIC[0]); at >= 0; at = chunk.indexOf(MAGIC[0], at + 1)) {
    if (!MAGIC.every((byte, index) => (chunk[at + index] ?? byte) === byte)) continue;
    yield* upTo(at);
    yield* upTo(at + 1);
  }
  yield* upTo(chunk.length);
}

async function gunzip(chunks: AsyncGenerator<Chunk>, consume: Consumer): Promise<string | undefined> {
  let fileBytes = 0;
  const nextMember = () => new Member((bytes) => consume(bytes, fileBytes));
  let member = nextMember();
  try {
    reading: for await (const chunk of chunks) {
      for (const slice of slicesOf(chunk)) {
        fileBytes += slice.length;
        const mayStartMember = slice.length === 1;
        if (mayStartMember) await member.flush();
        await member.write(slice);
        if (mayStartMember && PAST_THE_END.test(member.failure ?? '')) {
          await member.close();
          member = nextMember();
          await member.write(slice);
        }
        if (member.failure) break reading;
      }
    }
  } finally {
    await member.close();
  }
  if (!member.failure) return undefined;
  return `The gzip data is damaged or cut short near byte ${fileBytes} (${member.failure}). Copy the file again.`;
}

/** Passes a file's content on, unpacked if it is gzip. Returns why it ended early, if it did. */
export async function unpack(stored: AsyncGenerator<Chunk>, consume: Consumer): Promise<string | undefined> {
  const [head, chunks] = await peek(stored, 2);
  if (head[0] === MAGIC[0] && head[1] === MAGIC[1]) return gunzip(chunks, consume);
  let fileBytes = 0;
  for await (const chunk of chunks) {
    fileBytes += chunk.length;
    consume(chunk, fileBytes);
  }
  return undefined;
}
