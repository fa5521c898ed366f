import { html, nothing, type TemplateResult } from 'lit';
import type { FunctionId } from '../../engine/protocol.js';
import type { Store } from '../../state/store.js';
import type { ViewState } from '../../state/view-state.js';
import { hideFunction, toggleFold } from '../filters.js';

/** The buttons that lead on from a function, in the pinned card and in the side panel. */
export function functionActions(
  store: Store,
  id: FunctionId,
  { hasFile, folded }: { hasFile: boolean; folded?: boolean },
): TemplateResult {
  const action = (label: string, title: string, run: () => void) => {
    const click = () => {
      store.card.close();
      run();
    };
    return html`<button title=${title} @click=${click}>${label}</button>`;
  };
  const go = (patch: Partial<ViewState>) => () => store.selectFunction(id, patch);
  return html`${hasFile ? action('Source', 'Show its source (7)', go({ view: 'source' })) : nothing}
  ${action('Callers', 'Show its callers and callees (6)', go({ view: 'neighbors' }))}
  ${action('Focus', 'Keep only the stacks through it (f)', go({ focus: id, zoom: null }))}
  ${action('Hide', 'Give its cost to its callers (h)', () => hideFunction(store, id))}
  ${folded ? action('Expand', 'Show the library frames under it (e)', () => toggleFold(store, id)) : nothing}`;
}
