// Turns build/wasm/ into dist/, which is what `npm pack` ships.
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { webDirectory, writeElement } from './bundle.mjs';

const dist = join(webDirectory, 'dist');
await writeElement(dist);
await copyFile(join(webDirectory, '../LICENSE'), join(dist, 'LICENSE'));

// Only the public modules get declarations, so a project that uses them needs no other package.
const source = join(webDirectory, 'src');
for (const module of ['profile-viewer.ts', 'element/api.ts', 'engine/protocol.ts'].map((name) => join(source, name))) {
  const { outputText, diagnostics } = ts.transpileDeclaration(ts.sys.readFile(module), { fileName: module });
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  const target = join(dist, 'types', relative(source, module).replace(/\.ts$/, '.d.ts'));
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, outputText);
}
