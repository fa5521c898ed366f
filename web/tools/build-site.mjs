// Turns build/wasm/ into the static site in build/site/.
import { createHash } from 'node:crypto';
import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buildDirectory, bundle, webDirectory, writeElement } from './bundle.mjs';

const site = join(buildDirectory, 'site');
await writeElement(site);
await cp(join(webDirectory, 'site'), site, { recursive: true });
await writeFile(join(site, 'site.js'), await bundle('app/site.ts', { format: 'esm' }));

const files = (await readdir(site)).sort();
const version = createHash('sha256');
for (const name of files) version.update(await readFile(join(site, name)));
const define = { SITE_FILES: JSON.stringify(files), SITE_VERSION: JSON.stringify(version.digest('hex').slice(0, 12)) };
await writeFile(join(site, 'service-worker.js'), await bundle('app/service-worker.ts', { define }));
