import type { FunctionId, NodeId, TreeSpec } from '../engine/protocol.js';
import { Observable } from './observable.js';

export type CardTarget =
  | { kind: 'node'; tree: TreeSpec; node: NodeId; function: FunctionId | null }
  | { kind: 'function'; function: FunctionId; caption?: string }
  | { kind: 'line'; file: string; line: number; source: string | null };

/** A point in the window. A pointer event is one. */
export interface Anchor {
  clientX: number;
  clientY: number;
}

/** What the hover card is about. It is apart from the store, so that a moving pointer redraws nothing else. */
export class CardState extends Observable {
  target: CardTarget | null = null;
  anchor: Anchor = { clientX: 0, clientY: 0 };
  pinned = false;

  hover(target: CardTarget | null, { clientX, clientY }: Anchor): void {
    if (this.pinned || (!target && !this.target)) return;
    this.target = target;
    this.anchor = { clientX, clientY };
    this.changed();
  }

  leave(): void {
    this.hover(null, this.anchor);
  }

  pin(target: CardTarget | null, { clientX, clientY }: Anchor): void {
    this.target = target;
    this.anchor = { clientX, clientY };
    this.pinned = target !== null;
    this.changed();
  }

  close(): void {
    if (this.target) this.pin(null, this.anchor);
  }
}
