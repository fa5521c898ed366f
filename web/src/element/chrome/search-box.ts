import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatCount, formatShare, plural } from '../../render/format.js';
import { COMMANDS } from '../commands.js';
import { icon } from '../icons.js';
import { defineOnce, Query } from '../panel.js';
import { ControlPanel } from './controls.js';

@defineOnce('truestack-search')
export class SearchBox extends ControlPanel {
  private readonly result = new Query(
    this,
    () => {
      const { scope, search } = this.store;
      return search ? { scope, search, tree: this.store.tree('calls'), index: 0 } : null;
    },
    (request) => this.store.engine.ask('search', request),
  );

  private onKey(event: KeyboardEvent): void {
    if (event.key === 'Enter') {
      this.store.stepMatch(event.shiftKey ? -1 : 1);
    } else if (event.key === 'Escape') {
      // The first press leaves the box with its search in place, so that the other keys can work on a match.
      this.closest('.frame')?.querySelector<HTMLElement>('.surface')?.focus({ preventScroll: true });
    } else {
      return;
    }
    event.preventDefault();
  }

  private describeMatches(): string {
    const { answer, error } = this.result;
    const { matchIndex } = this.store;
    if (!answer) return error ?? '';
    if (answer.count === 0) return 'No match';
    const position =
      matchIndex === null ? plural(answer.count, 'function') : `${matchIndex + 1} of ${formatCount(answer.count)}`;
    return `${answer.estimated ? '≈ ' : ''}${formatShare(answer.matched, answer.total)} · ${position}`;
  }

  protected override render(): TemplateResult {
    const { store } = this;
    const { search } = store.state;
    const clear = html`<button class="quiet" aria-label="Clear the search" @click=${() => store.update({ search: '' })}>
      ${icon('close')}
    </button>`;
    const result = this.describeMatches();
    return html`<output class="matches ${this.result.error ? 'invalid' : ''}" title=${result}>${result}</output>
      <div class="search-field">
        ${icon('search')}
        <input
          type="search"
          aria-label="Search names and files"
          aria-invalid=${this.result.error !== null}
          placeholder="Search"
          spellcheck="false"
          autocapitalize="off"
          .value=${live(search)}
          @input=${({ target }: Event) => store.update({ search: (target as HTMLInputElement).value })}
          @keydown=${this.onKey}
        />
        ${search ? [this.button(COMMANDS.previousMatch, { icon: 'up', text: '' }), this.button(COMMANDS.nextMatch, { icon: 'down', text: '' }), clear] : nothing}
        ${this.button(COMMANDS.regex, { text: '.*', class: 'quiet regex' })}
      </div>`;
  }
}
