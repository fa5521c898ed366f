/** The script of a saved page. It carries the whole viewer, and shows the profile that the page holds. */
import { defineViewer } from '../element/viewer.js';
import { scriptUrl } from '../engine/assets.js';
import { syncWithAddress } from './address.js';

declare const INLINE_WORKER: string;
/** Base64 of the gzipped engine. */
declare const INLINE_WASM: string;

/** Whole groups of four letters, and few enough to decode without a pause. */
const BASE64_SLICE = 1 << 20;

async function decodeBase64(text: string): Promise<Blob> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let offset = 0; offset < text.length; offset += BASE64_SLICE) {
    if (offset > 0) await new Promise((resolve) => setTimeout(resolve));
    const binary = atob(text.slice(offset, offset + BASE64_SLICE));
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    parts.push(bytes);
  }
  return new Blob(parts);
}

const ownScript = document.currentScript;
const Viewer = defineViewer({
  async compileEngine() {
    const wasm = (await decodeBase64(INLINE_WASM)).stream().pipeThrough(new DecompressionStream('gzip'));
    return WebAssembly.compile(await new Response(wasm).arrayBuffer());
  },
  startWorker: () => new Worker(scriptUrl(INLINE_WORKER)),
  standaloneScript: async () => ownScript?.textContent ?? '',
});

const viewer = Object.assign(new Viewer(), { fullPage: true });
const name = document.title || 'profile';
const stored = document.getElementById('profile')?.textContent?.replace(/\s/g, '') ?? '';
document.body.style.margin = '0';
document.body.append(viewer);
syncWithAddress(viewer);
// The page opens on the metric that it was saved with, unless its address says otherwise.
const { metric } = document.documentElement.dataset;
if (metric && !new URLSearchParams(viewer.viewState).has('metric')) viewer.viewState += `&metric=${metric}`;
// If the text is damaged, the engine is given the page itself, and says what is wrong with it.
decodeBase64(stored)
  .catch(() => new Blob([`<!doctype html>${document.documentElement.outerHTML}`]))
  .then((profile) => viewer.load(profile, { name }));
