import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { ExportFormat } from '../../engine/protocol.js';
import { VIEW_NAMES, VIEWS, viewsOf } from '../../state/view-state.js';
import type { View } from '../api.js';
import { COMMANDS } from '../commands.js';
import { EXPORT_FORMATS, saveProfile } from '../exporting.js';
import { icon } from '../icons.js';
import { defineOnce } from '../panel.js';
import { ControlPanel, menu } from './controls.js';

/** The choice of view, and what can be done with the file. */
@defineOnce('truestack-header')
export class Header extends ControlPanel {
  @state() private exportThreads = false;

  private async moveTab(event: KeyboardEvent): Promise<void> {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const views = viewsOf(this.store.summary);
    this.store.update({ view: views.at((views.indexOf(this.store.state.view) + step) % views.length) });
    await this.updateComplete;
    this.child('[aria-selected="true"]').focus();
  }

  private renderViews(): TemplateResult {
    const { store } = this;
    const views = viewsOf(store.summary);
    const current = store.state.view;
    const tab = (view: View) => html`<button
      role="tab"
      aria-selected=${view === current}
      aria-controls="view"
      tabindex=${view === current ? 0 : -1}
      title="${VIEW_NAMES[view]} (${VIEWS.indexOf(view) + 1})"
      @click=${() => store.update({ view })}
    >${VIEW_NAMES[view]}</button>`;
    const choose = ({ target }: Event) => store.update({ view: (target as HTMLSelectElement).value as View });
    return html`<div class="tabs" role="tablist" aria-label="View" @keydown=${this.moveTab}>${views.map(tab)}</div>
      <select class="view-choice" aria-label="View" @change=${choose}>
        ${views.map((view) => html`<option value=${view} .selected=${view === current}>${VIEW_NAMES[view]}</option>`)}
      </select>`;
  }

  private renderExports(): TemplateResult {
    const save = (format: ExportFormat) => {
      this.shell.togglePopover('export');
      saveProfile(this.store, format, this.exportThreads);
    };
    const item = (format: ExportFormat) => html`<button class="item" @click=${() => save(format)}>
      ${EXPORT_FORMATS[format].name}<code>${EXPORT_FORMATS[format].ending}</code>
    </button>`;
    const flipThreads = () => {
      this.exportThreads = !this.exportThreads;
    };
    return html`<h3>The whole profile</h3>
      ${(['html', 'profrec'] as const).map(item)}
      <h3>With this metric and these filters</h3>
      ${(['svg', 'speedscope', 'folded', 'pstats'] as const).map(item)}
      ${
        this.store.summary.threads.length > 1
          ? html`<label class="item">
              <input type="checkbox" .checked=${this.exportThreads} @change=${flipThreads} />Start stacks with their thread
            </label>`
          : nothing
      }`;
  }

  protected override render(): TemplateResult {
    const exportFace = html`${icon('export')}<span>Export</span>`;
    return html`${this.renderViews()}
      <div class="file-actions">
        ${this.button(COMMANDS.open, { icon: 'open', text: 'Open' })}
        ${this.shell.fullPage ? this.button(COMMANDS.compare, { icon: 'compare', text: 'Compare', class: 'quiet roomy' }) : nothing}
        ${menu('export', 'Export', exportFace, this.renderExports())}
        ${this.shell.fullPage ? this.button(COMMANDS.share, { icon: 'share', text: 'Share', class: 'primary' }) : nothing}
        ${this.button(COMMANDS.theme, { icon: 'theme', text: '', class: 'quiet roomy' })}
        ${this.button(COMMANDS.help, { icon: 'help', text: '', class: 'quiet roomy' })}
      </div>`;
  }
}
