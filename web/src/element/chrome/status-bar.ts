import { html, nothing, type TemplateResult } from 'lit';
import { formatShare, formatWeight } from '../../render/format.js';
import { change } from '../labels.js';
import { defineOnce, Panel, Query } from '../panel.js';
import { fileNames } from './banners.js';

function key(look: string, text: string, title = text): TemplateResult {
  return html`<span class="key key-${look}" title=${title}><span class="swatch ${look}"></span>${text}</span>`;
}

/** How much is shown, how much of it is exact, and what the colours mean. */
@defineOnce('truestack-status')
export class StatusBar extends Panel {
  private readonly overview = new Query(
    this,
    () => ({ scope: this.store.scope }),
    (request) => this.store.engine.ask('overview', request),
  );

  private renderTotals(): TemplateResult | typeof nothing {
    const { answer } = this.overview;
    if (!answer) return nothing;
    const { summary, metric, showsWaits } = this.store;
    const { total, totalBefore, unit, waiting, exactShare } = answer;
    const threads = this.store.state.threads.length || summary.threads.length;
    // Otherwise a total that is longer than the run looks like a mistake.
    const summed =
      threads > 1 && unit === 'seconds' && metric.metric !== 'gpu' ? `, summed over ${threads} threads` : '';
    const waits = summary.waits === 'measured' ? 'waiting' : 'probably waiting (inferred)';
    return html`<span class="total">
        <b>${formatWeight(total, unit)}</b> <span class="meaning">· ${metric.meaning}${summed}</span>
        ${totalBefore === undefined ? nothing : html`(${change(totalBefore, total, unit)})`}
      </span>
      ${showsWaits && waiting > 0 ? html`<span class="waits">${formatShare(waiting, total)} ${waits}</span>` : nothing}
      ${
        summary.fromCallGraph
          ? html`<span class="exact" title="The share of self time that lies on call paths which the file proves">
              <b>${formatShare(exactShare, 1)}</b> exact
            </span>`
          : nothing
      }
      ${metric.perLineOnly ? html`<span>Measured per line only: there are no stacks for it</span>` : nothing}`;
  }

  private renderLegend(): unknown[] {
    const { summary, comparing, showsWaits, metric } = this.store;
    const colors = comparing
      ? [key('growth', '▲ Grew'), key('shrinkage', '▼ Shrank')]
      : [key('own', 'Your code'), key('library', 'Libraries')];
    return [
      ...colors,
      metric.metric === 'gpu' && !comparing ? key('kernel', 'GPU') : nothing,
      showsWaits && !comparing ? key('wait', summary.waits === 'measured' ? 'Waiting' : 'Probably waiting') : nothing,
      summary.fromCallGraph ? key('hatched', 'Estimate', 'The file does not prove that this call path ran') : nothing,
    ];
  }

  protected override render(): TemplateResult {
    return html`<span class="file">${fileNames(this.store.summary)}</span>${this.renderTotals()}
      <span class="legend">${this.renderLegend()}</span>`;
  }
}
