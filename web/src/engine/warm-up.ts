/**
 * A browser optimises a WebAssembly function only after it has run for a while, and never in the middle of a call.
 * So a page that is waiting for a file runs made-up profiles through a spare engine, which is then thrown away.
 */
import type { Operation } from './messages.js';
import type { Scope } from './protocol.js';
import type { WasmSession } from './wasm-session.js';

const FUNCTIONS = 600;
const SAMPLES = 5000;
const ROUNDS = 3;
/** The part of the samples that is also read as a call graph. Solving more would hold up a real file. */
const PSTATS_SECONDS = 0.2;

/** Each stack keeps a part of the one before, and some come again, as in a real profile. */
function madeUpStacks(): number[][] {
  let seed = 1;
  const random = (limit: number) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % limit;
  };
  const stacks = [[0]];
  while (stacks.length < SAMPLES) {
    const stack = stacks[stacks.length - 1].slice(0, 2 + random(30));
    for (let added = random(14); added > 0; added--) stack.push((7 * stack[stack.length - 1] + random(5)) % FUNCTIONS);
    stacks.push(random(3) === 0 ? stacks[random(stacks.length)] : stack);
  }
  return stacks;
}

function* madeUpFiles(): Generator<string> {
  const stacks = madeUpStacks();
  const frames = Array.from({ length: FUNCTIONS }, (_, line) => ({
    name: `function_${line}`,
    file: `/${line % 2 ? 'site-packages' : 'program'}/module_${line % 50}.py`,
    line,
  }));
  const speedscope = (profile: object) => JSON.stringify({ shared: { frames }, profiles: [profile] });
  const spelled = frames.map(({ name, file, line }) => `${name} (${file}:${line})`);
  let at = 0;
  const event = (type: string) => (frame: number) => ({ type, frame, at: at++ / 8 });
  const events = stacks
    .slice(0, SAMPLES / 10)
    .flatMap((s) => [...s.map(event('O')), ...s.toReversed().map(event('C'))]);
  yield speedscope({ unit: 'seconds', events });
  yield stacks.map((stack) => `${stack.map((frame) => spelled[frame]).join(';')} 1`).join('\n');
  yield speedscope({ unit: 'seconds', samples: stacks, weights: stacks.map(() => 0.001) });
}

function* requests(): Generator<[Operation, object]> {
  const scopes: Scope[] = [{}, { onlyMine: true }, { collapseRecursion: true }];
  for (const scope of scopes) {
    for (const kind of ['calls', 'inverted']) {
      const common = { scope, tree: { kind }, node: 5, function: 20, offset: 0, limit: 20 };
      yield ['flame', { ...common, from: 0, to: 1, pixels: 1000, firstRow: 0, rowCount: 40 }];
      yield ['rows', { ...common, expanded: [] }];
      yield ['functions', { ...common, sort: 'self' }];
      yield ['search', { ...common, search: { text: kind }, index: 0 }];
      for (const op of ['node', 'locate', 'function', 'paths', 'overview'] as const) yield [op, common];
    }
  }
  yield ['timeline', { from: 0, to: 5, buckets: 1000, firstTrack: 0, trackCount: 1 }];
}

function load(spare: WasmSession, parts: Uint8Array[]): void {
  spare.request('begin', { slot: 'main' });
  spare.request('openFile', { name: 'warm-up' });
  for (const part of parts) spare.push(part, part.length);
  spare.request('closeFile');
  spare.request('commit');
}

/** Yields after each short step, so that real work need not wait. */
export function* warmUpSteps(spare: WasmSession): Generator<unknown> {
  const files: Uint8Array[] = [];
  for (const text of madeUpFiles()) yield files.push(new TextEncoder().encode(text));
  for (let round = 0; round < ROUNDS; round++) {
    for (const bytes of files) yield load(spare, [bytes]);
    for (const [op, request] of requests()) yield spare.request(op, request);
    const pstats: Uint8Array[] = [];
    const scope = { range: [round, round + PSTATS_SECONDS] };
    yield spare.request('export', { scope, format: 'pstats' }, (bytes) => pstats.push(bytes.slice()));
    yield load(spare, pstats);
    yield spare.request('overview', { scope: {} });
  }
}
