import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repository } from '../../browser/support/browser.mjs';

/** Every test takes the element as its users do: from the npm tarball, outside the checkout. */
export default function pack() {
  const folder = mkdtempSync(join(tmpdir(), 'truestack-embedding-'));
  execFileSync('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: join(repository, 'web') });
  renameSync(join(folder, readdirSync(folder)[0]), join(folder, 'viewer.tgz'));
  execFileSync('tar', ['xzf', 'viewer.tgz'], { cwd: folder });
  process.env.TRUESTACK_PACKED = folder;
  return () => rmSync(folder, { recursive: true });
}
