// Bundles the element, for the site and the npm package alike.
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

export const webDirectory = fileURLToPath(new URL('..', import.meta.url));
export const buildDirectory = join(webDirectory, '../build');
const enginePath = (name) => join(buildDirectory, 'wasm', name);

/** Imports a style sheet, with all that it imports, as a string. */
const styleSheetsAsText = {
  name: 'style-sheets-as-text',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
};

/** Bundles one entry under src/ and returns its code. */
export async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(webDirectory, 'src', entry)],
    bundle: true,
    minify: true,
    write: false,
    format: 'iife',
    target: 'es2022',
    plugins: [styleSheetsAsText],
    ...options,
  });
  return outputFiles[0].text;
}

/** Inside a script element, these two sequences would end the script or change how it is parsed. */
function safeInsideHtml(code) {
  const escaped = code.replace(/<(?=!--|\/script)/gi, '\\x3C');
  new Script(escaped); // Throws if one of them stood outside a string or a pattern.
  return escaped;
}

/** Empties `directory` and writes profile-viewer.js there, with the files that it loads. */
export async function writeElement(directory) {
  if (!existsSync(enginePath('engine.wasm'))) {
    console.error('build/wasm/engine.wasm is missing. Run scripts/build-wasm first.');
    process.exit(1);
  }
  const worker = await bundle('engine/worker.ts', {
    alias: { 'emscripten-engine': enginePath('engine.js') },
    // The worker is handed a compiled module, so Emscripten's loader has no use for its own address.
    define: { 'import.meta.url': '""' },
    logOverride: { 'suspicious-boolean-not': 'silent' },
  });
  const wasm = gzipSync(await readFile(enginePath('engine.wasm')), { level: 9 }).toString('base64');
  const standalone = await bundle('app/standalone.ts', {
    define: { INLINE_WORKER: JSON.stringify(worker), INLINE_WASM: JSON.stringify(wasm) },
  });
  const files = {
    'worker.js': worker,
    'standalone.js': safeInsideHtml(standalone),
    'highlighter.js': await bundle('element/views/highlighter.ts', { format: 'esm' }),
    'profile-viewer.js': await bundle('profile-viewer.ts', { format: 'esm', external: ['./highlighter.js'] }),
  };
  await rm(directory, { recursive: true, force: true });
  await mkdir(directory, { recursive: true });
  for (const [name, code] of Object.entries(files)) await writeFile(join(directory, name), code);
  await copyFile(enginePath('engine.wasm'), join(directory, 'engine.wasm'));
}
