import { type Assets, scriptUrl } from './assets.js';

async function fetchAsset(url: URL): Promise<Response> {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return response;
  const cause = response ? `HTTP ${response.status}` : 'no answer, or no CORS header';
  throw new Error(`Could not fetch ${url} (${cause}). Serve it beside profile-viewer.js.`);
}

let foreignWorkerUrl: string | undefined;

// Bundlers copy these files only when they see `new URL` with a literal and `import.meta.url`.
export const servedAssets: Assets = {
  async compileEngine() {
    const response = await fetchAsset(new URL('./engine.wasm', import.meta.url));
    return response.headers.get('content-type') === 'application/wasm'
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  },

  startWorker() {
    const url = new URL('./worker.js', import.meta.url);
    if (url.origin === self.origin) return new Worker(url);
    // A worker's own script must have the page's origin, but it may import one that does not.
    foreignWorkerUrl ??= scriptUrl(`importScripts(${JSON.stringify(url.href)})`);
    return new Worker(foreignWorkerUrl);
  },

  async standaloneScript() {
    return (await fetchAsset(new URL('./standalone.js', import.meta.url))).text();
  },
};
