// The benchmark's files. Each is made on first use and kept in build/bench/.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from '../../tests/browser/support/browser.mjs';

const folder = join(repository, 'build/bench');
const profcli = join(repository, 'build/profcli');

function run(program, ...args) {
  execFileSync(program, args, { cwd: repository, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** A run that is interrupted must not leave half a file under the final name. */
function cached(name, make) {
  const path = join(folder, name);
  if (existsSync(path)) return path;
  console.error(`Making ${path}`);
  mkdirSync(folder, { recursive: true });
  const partial = join(folder, `partial-${name}`);
  make(partial);
  renameSync(partial, path);
  return path;
}

function generated(name, kind, megabytes, ...flags) {
  const args = ['--kind', kind, '--megabytes', String(megabytes), '--seed', '1', ...flags];
  return cached(name, (path) => run('python3', 'bench/make_large_profile.py', ...args, path));
}

export const inputs = {
  sampled: () => generated('sampled-100.speedscope.json', 'sampled', 100),
  evented: () => generated('evented-100.speedscope.json', 'evented', 100),
  folded: () => generated('collapsed-100.folded', 'collapsed', 100),
  gigabyte: () => generated('sampled-1000.speedscope.json', 'sampled', 1000),
  rareRepeats: () => generated('rare-repeats-100.speedscope.json', 'sampled', 100, '--rare-repeats'),
  recording: () =>
    cached('real.profrec', (path) =>
      run(profcli, 'record', '--rate', '20000', '-o', path, '--', 'python3', 'bench/browser/real_work.py', '30'),
    ),
  recordingExport: () =>
    cached('real.speedscope.json', (path) => run(profcli, 'convert', inputs.recording(), '--lines', '-o', path)),
  sympy: () => join(repository, 'tests/fixtures/large/sympy.prof.gz'),
};

/** Never kept from an earlier run, since it is the thing measured. */
export function savedPage(profile) {
  const path = join(folder, 'saved-page.html');
  run(profcli, 'convert', profile, '-o', path);
  return path;
}
