import createModule from 'emscripten-engine';
import { messageOf, type Operation } from './messages.js';
import type { WasmEngine } from './protocol.js';

/** The engine trapped or aborted, so its memory can no longer be trusted. */
export class EngineCrash extends Error {}

/** Calls into WebAssembly, and turns error replies into exceptions. It runs in the worker. */
export class WasmSession {
  private readonly engine: WasmEngine;

  private constructor(private readonly Engine: new () => WasmEngine) {
    this.engine = new Engine();
  }

  static start(module: WebAssembly.Module): Promise<WasmSession> {
    return new Promise((resolve, reject) => {
      const crash = (error: unknown) => reject(new EngineCrash(messageOf(error)));
      createModule({
        locateFile: (name) => name,
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(module, imports).then(receive).catch(crash);
          return {};
        },
      })
        .then(({ Engine }) => resolve(new WasmSession(Engine)))
        .catch(crash);
    });
  }

  /** Another engine in the same module. It shares compiled code with this one, but no profile. */
  spare(): WasmSession {
    return new WasmSession(this.Engine);
  }

  close(): void {
    this.engine.delete();
  }

  request(op: Operation, request: object = {}, sink: ((bytes: Uint8Array) => void) | null = null): object {
    return this.call(() => this.engine.request(JSON.stringify({ ...request, op }), sink));
  }

  push(bytes: Uint8Array, fileBytes: number): void {
    this.call(() => {
      this.engine.inputBuffer(bytes.length).set(bytes);
      return this.engine.push(bytes.length, fileBytes);
    });
  }

  /** Copies of the last reply's typed columns. */
  columns(): Record<string, ArrayBufferView<ArrayBuffer>> {
    return Object.fromEntries(Object.entries(this.engine.columns()).map(([name, view]) => [name, view.slice()]));
  }

  private call(action: () => string): object {
    let json: string;
    try {
      json = action();
    } catch (error) {
      throw new EngineCrash(messageOf(error));
    }
    const reply = JSON.parse(json);
    if (typeof reply.error === 'string') throw new Error(reply.error);
    return reply;
  }
}
