// The same requests give the same replies natively and in WebAssembly, to the last bit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import { crc32 } from 'node:zlib';

const root = fileURLToPath(new URL('../..', import.meta.url));
// The module is built for browsers. Imported from its text, it needs no package.json to count as a module.
const glue = readFileSync(join(root, 'build/wasm/engine.js'), 'utf8').replaceAll('import.meta.url', '"file:///"');
const { default: createModule } = await import(`data:text/javascript,${encodeURIComponent(glue)}`);
const module = await createModule({ wasmBinary: readFileSync(join(root, 'build/wasm/engine.wasm')) });

const load = (path, slot) => [
  { op: 'begin', slot },
  { op: 'openFile', name: 'profile' },
  { push: path },
  { op: 'closeFile' },
  { op: 'commit' },
];

function questions(scope) {
  const search = { text: '^_|enc.de', regex: true };
  const calls = { kind: 'calls' };
  const trees = [calls, { kind: 'inverted', byLine: true }, { kind: 'callers', function: 4 }];
  return [
    { op: 'overview' },
    { op: 'functions', sort: 'self', limit: 40 },
    { op: 'function', function: 4 },
    { op: 'paths', function: 4, limit: 3 },
    { op: 'search', tree: calls, search, index: 1 },
    ...trees.map((tree) => ({ op: 'flame', tree, from: 0, to: 1, pixels: 300, rowCount: 12, search })),
    { op: 'rows', tree: calls, expanded: [1, 2, 3], limit: 20 },
    { op: 'node', tree: calls, node: 3 },
  ].map((request) => ({ ...request, scope }));
}

function answerInWasm(engine, request) {
  let written = 0;
  let reply;
  if (request.push) {
    const bytes = readFileSync(request.push);
    engine.inputBuffer(bytes.length).set(bytes);
    reply = engine.push(bytes.length, bytes.length);
  } else {
    reply = engine.request(JSON.stringify(request), (bytes) => {
      written = crc32(bytes, written);
    });
  }
  const columns = Object.entries(engine.columns()).map(([name, values]) => [name, [...values]]);
  return { reply: JSON.parse(reply), written, columns: Object.fromEntries(columns) };
}

const baseline = join(root, 'tests/fixtures/writers/pyinstrument.speedscope.json');
for (const folder of ['writers', 'awkward', 'released']) {
  for (const name of readdirSync(join(root, 'tests/fixtures', folder)).filter((n) => !/expected|\.gz$/.test(n))) {
    test(`${folder}/${name}`, () => {
      const requests = [
        ...load(join(root, 'tests/fixtures', folder, name), 'main'),
        ...questions({}),
        ...questions({ onlyMine: true, collapseRecursion: true }),
        { op: 'timeline', from: 0, to: 1, buckets: 50, trackCount: 4 },
        ...['profrec', 'folded', 'speedscope', 'pstats', 'svg'].map((format) => ({ op: 'export', format })),
        ...load(baseline, 'baseline'),
        ...questions({ compare: 'shares' }),
      ];
      const native = execFileSync(join(root, 'build/checked/tests/native_replies'), {
        input: requests.map((request) => `${JSON.stringify(request)}\n`).join(''),
        encoding: 'utf8',
        maxBuffer: 1 << 28,
      });
      const expected = native.trimEnd().split('\n').map(JSON.parse);
      assert.equal(expected.length, requests.length);
      const engine = new module.Engine();
      for (const [index, request] of requests.entries()) {
        assert.deepEqual(answerInWasm(engine, request), expected[index], JSON.stringify(request));
      }
      engine.delete();
    });
  }
}
