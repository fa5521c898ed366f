/** What tools/bundle.mjs resolves for the sources. */

declare module '*.css' {
  const text: string;
  export default text;
}

declare module 'emscripten-engine' {
  export default function createModule(options: {
    locateFile(name: string): string;
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
  }): Promise<{ Engine: new () => import('./engine/protocol.js').WasmEngine }>;
}
