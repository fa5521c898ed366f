import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { MetricInfo, Summary } from '../../engine/protocol.js';
import { formatWeight, METRIC_NAMES, UNKNOWN } from '../../render/format.js';
import { COMMANDS, type Command, isAvailable } from '../commands.js';
import { icon } from '../icons.js';
import { defineOnce } from '../panel.js';
import { ControlPanel, menu } from './controls.js';
import './chips.js';
import './search-box.js';

const SWITCHES: Command[] = [COMMANDS.onlyMine, COMMANDS.byLine, COMMANDS.collapseRecursion, COMMANDS.hideEstimates];
/** A menu of more threads is slow to open and no use to read. The timeline lists them all. */
const MOST_LISTED_THREADS = 300;

/** Names a thread's process only where there are several. */
export function processLabel({ threads }: Summary, index: number): string {
  const { process, pid } = threads[index];
  if (threads.every((other) => other.pid === pid && other.process === process)) return '';
  return [process, pid].filter((part) => part !== null).join(' ');
}

/** What to measure, which threads, the filters that are switches, and the search. */
@defineOnce('truestack-toolbar')
export class Toolbar extends ControlPanel {
  private renderMetrics(): TemplateResult {
    const { store } = this;
    const choice = (info: MetricInfo) => html`<button
      aria-pressed=${info === store.metric}
      title="${info.meaning} (m)"
      @click=${() => store.update({ metric: info.metric })}
    >${METRIC_NAMES[info.metric]}</button>`;
    return html`<div class="segments" role="group" aria-label="Metric">${store.summary.metrics.map(choice)}</div>`;
  }

  private renderThreads(): TemplateResult {
    const { store } = this;
    const { summary, metric } = store;
    const chosen = store.state.threads;
    const flip = (index: number) => {
      const threads = chosen.includes(index) ? chosen.filter((other) => other !== index) : [...chosen, index];
      store.update({ threads: threads.sort((a, b) => a - b) });
    };
    const items = summary.threads.slice(0, MOST_LISTED_THREADS).map(({ name, totals }, index) => {
      const total = totals[metric.metric];
      return html`<label class="item">
        <input type="checkbox" .checked=${live(chosen.includes(index))} @change=${() => flip(index)} />
        <span class="name">${name}</span><span class="place">${processLabel(summary, index)}</span>
        <code>${total === undefined ? UNKNOWN : formatWeight(total, metric.unit)}</code>
      </label>`;
    });
    const count = summary.threads.length;
    const face = html`<span>${chosen.length > 0 ? `${chosen.length} of ${count}` : `All ${count}`} threads</span>${icon('down')}`;
    const content = html`<button class="item" @click=${() => store.update({ threads: [] })}>All threads together</button>
      ${items} ${count > items.length ? html`<h3>The timeline lists all ${count}</h3>` : nothing}`;
    return menu('threads', 'Threads', face, content, 'thread-choice');
  }

  private renderSwitchMenu(): TemplateResult {
    const { store, shell } = this;
    const item = (command: Command) => html`<label class="item">
      <input type="checkbox" .checked=${live(command.on?.(store))} @change=${() => command.run(store, shell)} />${command.label}
    </label>`;
    const items = SWITCHES.filter((command) => isAvailable(command, store, shell)).map(item);
    return menu('filters', 'Filters', icon('filter'), items, 'switch-choice');
  }

  protected override render(): TemplateResult {
    const { store, shell } = this;
    return html`${store.summary.metrics.length > 1 ? this.renderMetrics() : nothing}
      ${store.summary.threads.length > 1 ? this.renderThreads() : nothing}
      <div class="switches">${SWITCHES.map((command) => this.button(command, { class: 'quiet switch' }))}</div>
      ${this.renderSwitchMenu()}
      <truestack-chips role="group" aria-label="Active filters" .store=${store}></truestack-chips>
      <truestack-search .store=${store} .shell=${shell}></truestack-search>
      ${this.button(COMMANDS.details, { icon: 'panel', text: '', class: 'quiet details-switch' })}`;
  }
}
