/** What a card is about, fetched from the engine in one go so that the card is laid out once. */
import type { ReplyOf } from '../../engine/messages.js';
import type { FunctionRef, NodeReply, PathsReply } from '../../engine/protocol.js';
import type { CardTarget } from '../../state/card-state.js';
import type { Store } from '../../state/store.js';

export type CardContent =
  | (CardTarget & { kind: 'node'; reply: NodeReply; paths: PathsReply | null })
  | (CardTarget & { kind: 'function'; reply: ReplyOf<'function'>; paths: PathsReply })
  | (CardTarget & { kind: 'line'; paths: PathsReply });

export async function fetchContent(store: Store, target: CardTarget, limit: number): Promise<CardContent> {
  const { engine, scope } = store;
  const common = { scope, limit, byLine: store.state.byLine };
  if (target.kind === 'line') {
    return { ...target, paths: await engine.ask('paths', { ...common, file: target.file, line: target.line }) };
  }
  if (target.kind === 'function') {
    const [reply, paths] = await Promise.all([
      engine.ask('function', { scope, function: target.function }),
      engine.ask('paths', { ...common, function: target.function }),
    ]);
    return { ...target, reply, paths };
  }
  const [reply, paths] = await Promise.all([
    engine.ask('node', { scope, tree: target.tree, node: target.node }),
    target.function === null ? null : engine.ask('paths', { ...common, function: target.function }),
  ]);
  return { ...target, reply, paths };
}

/** The function that a card is about, if it is about one. */
export function subjectOf(content: CardContent): (FunctionRef & { folded?: boolean }) | null {
  return content.kind === 'node' ? content.reply.node : content.kind === 'function' ? content.reply.function : null;
}
