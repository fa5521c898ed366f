#!/usr/bin/env node
// Runs the viewer and speedscope side by side in headless Chromium, and prints figures, ratios and goals.
import { existsSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { inputs, savedPage } from './inputs.mjs';
import { timeInteractions } from './interactions.mjs';
import { percentile } from './session.mjs';
import { timeSpeedscope } from './speedscope.mjs';
import { timeTruestack } from './truestack.mjs';

const LONG_TASK_MS = 50;

const CASES = {
  sampled: () => compareLoad(inputs.sampled(), { sooner: 15, megabytes: 350 }),
  evented: () => compareLoad(inputs.evented(), { sooner: 6 }),
  folded: () => compareLoad(inputs.folded(), { sooner: 8 }),
  'rare-repeats': () => compareLoad(inputs.rareRepeats()),
  recording: () => compareLoad(inputs.recording(), { peer: false }),
  'recording-export': () => compareLoad(inputs.recordingExport()),
  sympy: () => compareLoad(inputs.sympy(), { peer: false, milliseconds: 1000 }),
  gigabyte: compareGigabyte,
  interactions: () => reportInteractions(inputs.sampled()),
  'saved-page': () => reportSavedPage(inputs.sampled()),
};

const USAGE = `Usage: node bench/browser/compare.mjs [--runs N] [--no-peer] [--verbose] [CASE...]

Needs Linux, scripts/build, and "npm ci" in bench/browser/.

  CASE       ${Object.keys(CASES).join(', ')} (default: all)
  --runs N   Report the median of N runs, each in a new browser (default: 3)
  --no-peer  Leave speedscope out
  --verbose  List the engine's requests behind each interaction, with their times`;

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '3' },
    'no-peer': { type: 'boolean' },
    verbose: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});

const megabytesOf = (file) => statSync(file).size / 1e6;
const time = (ms) => `${ms.toFixed(ms < 50 ? 1 : 0)} ms`;
const task = (ms) => (ms > 0 ? time(ms) : `under ${LONG_TASK_MS} ms`);
const size = (megabytes) => `${megabytes.toFixed(megabytes < 50 ? 1 : 0)} MB`;
const ratio = (more, less) => `${(more / less).toFixed(1)}×`;
const goal = (met, wanted) => `${met ? 'met' : 'MISSED'}: ${wanted}`;

function print(figure, ours, peer, comparison, verdict) {
  const cells = [figure, ours, peer, comparison, verdict].map((cell) => cell || '');
  const widths = [32, 14, 14, 24, 0];
  console.log(`  ${cells.map((cell, index) => cell.padEnd(widths[index])).join('')}`.trimEnd());
}

/** Takes turns among the measurements, so that a change in the machine's speed touches them all. */
async function takeTurns(...measurements) {
  const runs = measurements.map(() => []);
  for (let run = 0; run < Number(options.runs); run++) {
    for (const [index, measure] of measurements.entries()) runs[index].push(await measure());
  }
  return runs;
}

function medians(runs) {
  const valuesOf = (key) => runs.map((run) => run[key]);
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, percentile(valuesOf(key), 0.5)]));
}

function printLoad(file, ours, peer, { sooner, milliseconds, megabytes }) {
  const { pictureMs, parseMs, bareReadMs, peakMb, longestTaskMs } = ours;
  print(`${size(megabytesOf(file))} file`, 'Truestack', peer && 'speedscope');
  const speed = milliseconds
    ? goal(pictureMs < milliseconds, `under ${time(milliseconds)}`)
    : sooner && peer && goal(peer.pictureMs / pictureMs >= sooner, `${sooner}× sooner`);
  const gain = peer && `${ratio(peer.pictureMs, pictureMs)} sooner`;
  print('first picture', time(pictureMs), peer && time(peer.pictureMs), gain, speed);
  print('  of it, reading and parsing', time(parseMs));
  print('bare read of the file', time(bareReadMs), '', `we take ${ratio(pictureMs, bareReadMs)} that`);
  const memory = megabytes && goal(peakMb < megabytes, `under ${size(megabytes)}`);
  print('peak memory', size(peakMb), peer && size(peer.peakMb), peer && `${ratio(peer.peakMb, peakMb)} less`, memory);
  const blocking = goal(longestTaskMs <= LONG_TASK_MS, `at most ${LONG_TASK_MS} ms`);
  print('longest task', task(longestTaskMs), peer && task(peer.longestTaskMs), '', blocking);
}

/** speedscope reads neither .profrec nor pstats, so those have no peer. */
async function compareLoad(file, { peer = true, ...goals } = {}) {
  const viewers = [() => timeTruestack(file), () => timeTruestack(file, { cold: true })];
  if (peer && !options['no-peer']) viewers.push(() => timeSpeedscope(file));
  const [ours, cold, theirs] = (await takeTurns(...viewers)).map(medians);
  printLoad(file, ours, theirs, goals);
  print(
    'first picture, with no warm-up',
    time(cold.pictureMs),
    '',
    theirs && `${ratio(theirs.pictureMs, cold.pictureMs)} sooner`,
  );
}

/** The measure is our own time for a tenth of the size, since speedscope cannot open this file. */
async function compareGigabyte() {
  const files = [inputs.gigabyte(), inputs.sampled()];
  const [large, small] = (await takeTurns(...files.map((file) => () => timeTruestack(file)))).map(medians);
  printLoad(files[0], large, null, { megabytes: 1500 });
  const growth = goal(large.pictureMs <= 11 * small.pictureMs, 'at most 11×');
  print(
    'first picture of 100 MB',
    time(small.pictureMs),
    '',
    `1 GB takes ${ratio(large.pictureMs, small.pictureMs)}`,
    growth,
  );
}

async function reportInteractions(file) {
  const [runs] = await takeTurns(() => timeInteractions(file));
  for (const name of Object.keys(runs[0])) {
    const results = runs.map((run) => run[name]).sort((left, right) => left.ms - right.ms);
    const { ms, limit, note } = results[(results.length - 1) >> 1];
    print(
      name,
      task(ms),
      '',
      ms && `${(ms / limit).toFixed(2)} of the limit`,
      goal(ms <= limit, `at most ${limit} ms`),
    );
    if (note && options.verbose) print(`  ${note}`);
  }
}

function reportSavedPage(file) {
  const page = megabytesOf(savedPage(file));
  print('size', size(page), '', `${ratio(megabytesOf(file), page)} smaller`, goal(page < 10, 'under 10 MB'));
}

if (options.help) {
  console.log(USAGE);
} else if (
  chosen.some((name) => !Object.hasOwn(CASES, name)) ||
  !(Number(options.runs) >= 1) ||
  !(options['no-peer'] || existsSync(new URL('node_modules/speedscope', import.meta.url)))
) {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  console.log(`${cpus().length} × ${cpus()[0].model}, median of ${options.runs}`);
  for (const name of chosen.length > 0 ? chosen : Object.keys(CASES)) {
    console.log(`\n${name}`);
    try {
      await CASES[name]();
    } catch (error) {
      print(`FAILED: ${error.message}`);
      process.exitCode = 1;
    }
  }
}
