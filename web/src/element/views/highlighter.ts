/** Colours Python source. It is a bundle of its own, fetched when source is first shown. */
import type { RootContent } from 'hast';
import python from 'highlight.js/lib/languages/python';
import { createLowlight } from 'lowlight';

export interface Token {
  text: string;
  /** highlight.js's class names, or empty. */
  look: string;
}

const lowlight = createLowlight({ python });
const BLOCK_LINES = 200;

function highlightBlock(lines: string[]): Token[][] {
  const rows: Token[][] = [[]];
  const visit = (node: RootContent, look: string): void => {
    if (node.type === 'element') {
      for (const child of node.children) visit(child, [node.properties.className].flat().join(' '));
    } else if (node.type === 'text') {
      node.value.split('\n').forEach((text, index) => {
        if (index > 0) rows.push([]);
        if (text) rows[rows.length - 1].push({ text, look });
      });
    }
  };
  for (const node of lowlight.highlight('python', lines.join('\n')).children) visit(node, '');
  return rows;
}

/** Where blocks may start: at a blank line or a definition that is outside every triple-quoted string. */
function blockStarts(lines: string[]): number[] {
  const starts = [0];
  let openQuote = '';
  lines.forEach((line, index) => {
    const isBreak = !openQuote && /^\s*($|(def|class) )/.test(line);
    const length = index - starts[starts.length - 1];
    if (length >= (isBreak ? BLOCK_LINES : 10 * BLOCK_LINES)) starts.push(index);
    for (const [quote] of line.matchAll(/"""|'''/g)) openQuote = openQuote === quote ? '' : openQuote || quote;
  });
  return starts;
}

/** Returns a function from a line's index to its tokens. It works a block at a time, so a long file costs no pause. */
export function highlightLazily(lines: string[]): (index: number) => Token[] {
  const starts = blockStarts(lines);
  const blocks: Token[][][] = [];
  return (index) => {
    const block = starts.findLastIndex((start) => start <= index);
    blocks[block] ??= highlightBlock(lines.slice(starts[block], starts[block + 1]));
    return blocks[block][index - starts[block]] ?? [];
  };
}
