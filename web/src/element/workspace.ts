import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { VIEW_NAMES } from '../state/view-state.js';
import './card/card.js';
import './chrome/banners.js';
import { ControlPanel } from './chrome/controls.js';
import './chrome/details.js';
import './chrome/header.js';
import './chrome/help.js';
import './chrome/status-bar.js';
import './chrome/toolbar.js';
import { LOGO } from './icons.js';
import { defineOnce } from './panel.js';
import './views/flame-graph.js';
import './views/function-table.js';
import './views/function-views.js';
import './views/timeline.js';
import './views/tree-table.js';

/** Lays out the panels around the current view. */
@defineOnce('truestack-workspace')
export class Workspace extends ControlPanel {
  @property({ type: Boolean }) showsDetails = false;

  private renderView(): TemplateResult {
    const { store, shell } = this;
    const { view } = store.state;
    const label = view === 'inverted' ? 'All, by self' : 'All';
    const graph = html`<truestack-flame-graph label=${label} .store=${store} .tree=${store.mainTree}></truestack-flame-graph>`;
    switch (view) {
      case 'flame':
      case 'inverted':
        return graph;
      case 'tree':
      case 'callers':
        return html`<truestack-tree-table .store=${store} .tree=${store.mainTree}></truestack-tree-table>`;
      case 'functions':
        return html`<truestack-function-table .store=${store}></truestack-function-table>`;
      case 'neighbors':
      case 'source':
        return html`<truestack-function-views .store=${store} .shell=${shell}></truestack-function-views>`;
      case 'timeline':
        return html`<truestack-timeline .store=${store}></truestack-timeline>${graph}`;
    }
  }

  protected override render(): TemplateResult {
    const { store, shell } = this;
    const { view } = store.state;
    const details = html`<truestack-details role="group" aria-label="Details" tabindex="0" .store=${store}></truestack-details>`;
    return html`<div class="bars">
        <div class="top-bar">
          ${shell.fullPage ? html`<h1 class="brand">${LOGO}<span>Truestack</span></h1>` : nothing}
          <truestack-header .store=${store} .shell=${shell}></truestack-header>
        </div>
        <truestack-toolbar .store=${store} .shell=${shell}></truestack-toolbar>
      </div>
      <truestack-banners .store=${store} .shell=${shell}></truestack-banners>
      <div class="body">
        <div id="view" tabindex="-1" role="tabpanel" aria-label=${VIEW_NAMES[view]}>${keyed(view, this.renderView())}</div>
        ${this.showsDetails ? details : nothing}
      </div>
      <truestack-status .store=${store}></truestack-status>
      <truestack-card .store=${store}></truestack-card>
      ${store.drawn ? html`<truestack-help .store=${store} .shell=${shell}></truestack-help>` : nothing}`;
  }
}
