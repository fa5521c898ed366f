import { html, nothing, type TemplateResult } from 'lit';
import type { NodeId, NodeReply } from '../../engine/protocol.js';
import { formatEstimate, formatShare } from '../../render/format.js';
import { icon } from '../icons.js';

const MOST_CRUMBS = 6;

/** The way from a tree's root to the box that fills the width. Node 0 is the root. */
export function breadcrumb(title: string, zoomed: NodeReply | null, go: (node: NodeId) => void): TemplateResult {
  const node = zoomed?.node;
  const frames = zoomed?.frames.slice(-MOST_CRUMBS) ?? [];
  return html`<div class="breadcrumb" role="group" aria-label="Zoomed path">
    <button class="quiet" title="Zoom out fully (0)" @click=${() => go(0)}>${title}</button>
    ${node && node.depth > frames.length ? html`${icon('right')}…` : nothing}
    ${frames.map((frame) => html`${icon('right')}<button class="quiet" @click=${() => go(frame.node)}><span>${frame.name}</span></button>`)}
    <span class="aside">
      ${
        node
          ? `${formatEstimate(node.total, zoomed.unit, node.estimated)} · ${formatShare(node.total, zoomed.total)}`
          : html`<span class="advice">Hover for stacks · click or Ctrl+wheel to zoom</span>`
      }
    </span>
  </div>`;
}
