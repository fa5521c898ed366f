import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { repository } from '../../browser/support/browser.mjs';
import { recording } from '../../browser/support/profiles.mjs';

const TOOLS = [
  join(repository, 'build'),
  fileURLToPath(new URL('../node_modules/.bin', import.meta.url)),
  join(repository, 'web/node_modules/.bin'),
];

export const packed = (path) => join(process.env.TRUESTACK_PACKED, path);

export function docsSection(title) {
  const sections = readFileSync(join(repository, 'docs/embedding.md'), 'utf8').split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${title}\n`));
  if (!section) throw new Error(`docs/embedding.md has no section "${title}".`);
  return section;
}

/** Someone else's folder, which starts with nothing but app.profrec. */
export class Project {
  folder = mkdtempSync(packed('project-'));

  constructor() {
    this.write('app.profrec', recording().buffer);
  }

  path(name) {
    return join(this.folder, name);
  }

  fileUrl(name) {
    return pathToFileURL(this.path(name)).href;
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  run(script) {
    const env = { ...process.env, VIEWER: packed('package/dist'), PATH: [...TOOLS, process.env.PATH].join(delimiter) };
    return execFileSync('bash', ['-e', '-c', script], { cwd: this.folder, env, encoding: 'utf8', stdio: 'pipe' });
  }

  /** Does what a section of docs/embedding.md says: writes each block that has a file's name over it, and runs the rest. */
  follow(title) {
    for (const [, name, code] of docsSection(title).matchAll(/(?:^`([^`\n]+)`[^\n]*:\n\n)?^```\w+\n(.*?)^```$/gms)) {
      if (name) this.write(name, code);
      else this.run(code);
    }
  }
}
