import { html, nothing, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { formatWeight } from '../../render/format.js';
import type { Loader } from '../../state/loader.js';
import { icon } from '../icons.js';
import { bar } from '../labels.js';

export function errorBanner(loader: Loader): TemplateResult | typeof nothing {
  if (loader.error === null) return nothing;
  return html`<div class="banner error" role="alert">
    ${icon('warning')}
    <p>${loader.error}</p>
    <button class="quiet" aria-label="Dismiss the error" @click=${() => loader.dismissError()}>${icon('close')}</button>
  </div>`;
}

export function progressCover(loader: Loader): TemplateResult | typeof nothing {
  if (!loader.progress) return nothing;
  const { name, bytes, size } = loader.progress;
  return html`<div class="cover loading">
    <div class="sheet">
      <p role="status">Reading <b>${name}</b></p>
      <div role="progressbar" aria-label="Read so far" aria-valuenow=${ifDefined(size ? Math.round((100 * bytes) / size) : undefined)}>
        ${size ? bar(bytes, size, {}) : nothing}
      </div>
      <p class="amount">${bytes > 0 ? formatWeight(bytes, 'bytes') : ''} ${size ? `of ${formatWeight(size, 'bytes')}` : ''}</p>
      <button title="Cancel (Esc)" @click=${() => loader.cancel()}>Cancel</button>
    </div>
  </div>`;
}
