import type { PathsReply, StackFrame } from '../../engine/protocol.js';
import { fileOf } from '../../render/format.js';
import type { CardTarget } from '../../state/card-state.js';
import type { Store } from '../../state/store.js';
import { isUpward } from '../../state/view-state.js';

/** Root first. */
export type Stack = Pick<PathsReply['stacks'][number], 'frames' | 'omitted' | 'estimated'>;

function formatFrame(frame: StackFrame): string {
  const line = frame.line ? `, line ${frame.line}` : '';
  const source = frame.source?.trim();
  return `  File "${fileOf(frame) ?? '<built-in>'}"${line}, in ${frame.name}\n${source ? `    ${source}\n` : ''}`;
}

function formatTraceback({ frames, omitted, estimated }: Stack): string {
  return [
    'Traceback (most recent call last):\n',
    omitted > 0 ? `  [${omitted} frames left out]\n` : '',
    ...frames.map((frame) =>
      frame.kind === 'wait' || frame.kind === 'remainder' ? `${frame.name}\n` : formatFrame(frame),
    ),
    estimated ? '(Estimated from a call graph: this path may not have run.)\n' : '',
  ].join('');
}

/** A node's own stack, or the heaviest one that reaches a function or a line. */
async function stackOf({ engine, scope }: Store, target: CardTarget): Promise<Stack | undefined> {
  if (target.kind === 'node') {
    const { node, frames } = await engine.ask('node', { scope, tree: target.tree, node: target.node });
    if (!node) return undefined;
    const ordered = isUpward(target.tree) ? frames.toReversed() : frames;
    return { frames: ordered, omitted: node.depth - frames.length, estimated: node.estimated };
  }
  const goal = target.kind === 'line' ? { file: target.file, line: target.line } : { function: target.function };
  return (await engine.ask('paths', { scope, limit: 1, ...goal })).stacks[0];
}

async function selectionOf(store: Store): Promise<CardTarget | null> {
  const tree = store.mainTree;
  const node = (await store.findSelection(tree))?.node;
  return node ? { kind: 'node', tree, node: node.id, function: node.function } : null;
}

/** Pages served over plain HTTP have no asynchronous clipboard. */
async function writeClipboard(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (!copied) throw new Error('The browser did not allow copying.');
}

/** Copies `stack`, or else that of the card, or else that of the selection. */
export function copyTraceback(store: Store, stack?: Stack): void {
  store.act(async () => {
    const target = stack ? null : (store.card.target ?? (await selectionOf(store)));
    const chosen = stack ?? (target && (await stackOf(store, target)));
    if (!chosen?.frames.length) return store.notify('Point at or select a function first.');
    await writeClipboard(formatTraceback(chosen));
    store.notify('Copied the stack as a traceback.');
  });
}
