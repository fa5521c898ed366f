import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { Summary } from '../../engine/protocol.js';
import { COMMANDS, isAvailable } from '../commands.js';
import { icon } from '../icons.js';
import { defineOnce } from '../panel.js';
import { ControlPanel } from './controls.js';

export function fileNames({ files }: Pick<Summary, 'files'>): string {
  return files.length > 2 ? `${files[0].name} and ${files.length - 1} more` : files.map(({ name }) => name).join(' + ');
}

/** The strips above the view: the file's warnings, and what is merged or compared. */
@defineOnce('truestack-banners')
export class Banners extends ControlPanel {
  @state() private warningsDismissed = false;

  private renderWarnings(): TemplateResult {
    const dismiss = () => {
      this.warningsDismissed = true;
    };
    return html`<div class="banner warning" role="status">
      ${icon('warning')}
      <ul tabindex="0">${this.store.summary.warnings.map((warning) => html`<li>${warning}</li>`)}</ul>
      <button class="quiet" aria-label="Dismiss the warnings" @click=${dismiss}>${icon('close')}</button>
    </div>`;
  }

  private renderComparison(baseline: Pick<Summary, 'files'>): TemplateResult {
    return html`<div class="banner comparison">
      <span>Before <b>${fileNames(baseline)}</b>, after <b>${fileNames(this.store.summary)}</b></span>
      ${this.button(COMMANDS.compareShares, { class: 'quiet switch' })} ${this.button(COMMANDS.swap, { text: 'Swap' })} ${this.button(COMMANDS.merge)}
      ${this.button(COMMANDS.stopComparing, { icon: 'close', text: '' })}
    </div>`;
  }

  private renderMerge(): TemplateResult {
    return html`<div class="banner comparison">
      <span>Merged <b>${fileNames(this.store.summary)}</b></span>
      ${this.button(COMMANDS.compareMerged, { icon: 'compare', text: 'Compare them instead', class: 'primary' })}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { store, shell } = this;
    const { warnings, baseline } = store.summary;
    return html`${warnings.length > 0 && !this.warningsDismissed ? this.renderWarnings() : nothing}
    ${baseline ? this.renderComparison(baseline) : nothing}
    ${isAvailable(COMMANDS.compareMerged, store, shell) ? this.renderMerge() : nothing}`;
  }
}
