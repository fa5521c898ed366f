// Profiles for tests, each as { name, mimeType, buffer }, which is what a file input takes.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { repository } from './browser.mjs';

export function file(name, content) {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
}

export function fixture(path) {
  return file(basename(path), readFileSync(join(repository, 'tests/fixtures', path)));
}

/** The site's example: a real recording of scripts/example/orders.py. */
export function recording() {
  return file('example.profrec', readFileSync(join(repository, 'web/site/example.profrec')));
}

const PLACES = {
  main: ['/srv/shop/app.py', 40],
  load: ['/srv/shop/app.py', 10],
  parse: ['/srv/shop/app.py', 1],
  report: ['/srv/shop/app.py', 20],
  walk: ['/srv/shop/tree.py', 1],
  audit: ['/srv/shop/app.py', 30],
  serve: ['/srv/shop/server.py', 1],
  dumps: ['/usr/lib/python3.11/json/__init__.py', 183],
  encode: ['/usr/lib/python3.11/json/encoder.py', 183],
  'Queue.get': ['/usr/lib/python3.11/queue.py', 154],
};

/** A speedscope file. Each thread maps stacks, in time order, to seconds. */
export function sampled(name, threads) {
  const stacks = Object.values(threads).flatMap((samples) => Object.keys(samples));
  const names = [...new Set(stacks.flatMap((stack) => stack.split(';')))];
  const frames = names.map((name) => ({ name, file: PLACES[name]?.[0], line: PLACES[name]?.[1] }));
  const profiles = Object.entries(threads).map(([name, samples]) => ({
    type: 'sampled',
    name,
    unit: 'seconds',
    startValue: 0,
    endValue: Object.values(samples).reduce((sum, weight) => sum + weight),
    samples: Object.keys(samples).map((stack) => stack.split(';').map((frame) => names.indexOf(frame))),
    weights: Object.values(samples),
  }));
  const $schema = 'https://www.speedscope.app/file-format-schema.json';
  return file(name, JSON.stringify({ $schema, shared: { frames }, profiles }));
}

/**
 * 20 seconds. Its flame graph, in fractions of the width:
 *
 *     0                 .4          .7   .75       1
 *     | main                              | serve     |
 *     | load            | report    |walk | Queue.get |
 *     | parse           |dumps|parse|walk |
 *                       |encode|    |walk |
 */
export const shop = sampled('shop.json', {
  MainThread: { 'main;load;parse': 8, 'main;report;parse': 2, 'main;report;dumps;encode': 4, 'main;walk;walk;walk': 1 },
  worker: { 'serve;Queue.get': 5 },
});

/** The shop after a change: `encode` takes three times as long, `walk` has gone and `audit` is new. */
export const slowerShop = sampled('slower.json', {
  MainThread: { 'main;load;parse': 8, 'main;report;parse': 2, 'main;report;dumps;encode': 12, 'main;audit': 3 },
  worker: { 'serve;Queue.get': 5 },
});
