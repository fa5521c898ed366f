/** What the page and the engine's worker say to each other. */
import type { Operations } from './protocol.js';

export type Operation = keyof Operations;
export type RequestOf<Op extends Operation> = Operations[Op][0];
export type ReplyOf<Op extends Operation> = Operations[Op][1];
export type Slot = RequestOf<'begin'>['slot'];

/** A file to read: its bytes, or an absolute URL. */
export interface Input {
  name: string;
  data: Blob | string;
}

export interface Progress {
  name: string;
  bytes: number;
  /** Null when a server does not say. */
  size: number | null;
}

export interface ExportedFile {
  file: Blob;
  warnings: string[];
}

export type Job =
  | { type: 'ask'; op: Operation; request: object }
  | { type: 'export'; request: RequestOf<'export'> }
  | { type: 'load'; slot: Slot; inputs: Input[] }
  | { type: 'warmUp' };

export type ToWorker = { type: 'start'; module: WebAssembly.Module } | { type: 'cancel' } | (Job & { id: number });

export type FromWorker =
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'done'; id: number; result: unknown }
  | { type: 'failed'; id: number; message: string }
  | { type: 'crashed'; message: string };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Does nothing: for a promise whose failure is reported some other way. */
export function ignore(): void {}
