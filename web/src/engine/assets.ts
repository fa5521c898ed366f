/** The parts of the viewer that are not in its own script. A saved page carries them inline instead. */
export interface Assets {
  compileEngine(): Promise<WebAssembly.Module>;
  startWorker(): Worker;
  /** The script of a saved page. */
  standaloneScript(): Promise<string>;
}

export function scriptUrl(code: string): string {
  return URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
}
