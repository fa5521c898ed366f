import type { LitElement, ReactiveController } from 'lit';
import type { Store } from '../state/store.js';
import { availableCommands, COMMANDS, isBrowserKey, type Shell } from './commands.js';

/** Runs commands from keys, keeps keys from the page around, and keeps the focus from falling out of the viewer. */
export class Keyboard implements ReactiveController {
  private connection = new AbortController();
  /** The reader was working here, and has not moved the focus away. */
  private hadFocus = false;
  private readonly observer = new MutationObserver(() => this.recoverFocus());

  constructor(
    private readonly host: LitElement,
    private readonly shell: Shell,
    private readonly currentStore: () => Store | null,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.connection = new AbortController();
    const options = { signal: this.connection.signal };
    const { renderRoot } = this.host;
    renderRoot.addEventListener('keydown', (event) => this.onKey(event as KeyboardEvent), options);
    for (const type of ['keydown', 'keyup', 'keypress']) {
      renderRoot.addEventListener(
        type,
        (event) => isBrowserKey(event as KeyboardEvent) || event.stopPropagation(),
        options,
      );
    }
    window.addEventListener(
      'keydown',
      (event) => this.shell.fullPage && event.target === document.body && this.onKey(event),
      options,
    );
    for (const type of ['focusin', 'pointerdown']) {
      document.addEventListener(type, (event) => this.noteAttention(event), { ...options, capture: true });
    }
    this.observer.observe(renderRoot, { childList: true, subtree: true });
  }

  hostDisconnected(): void {
    this.connection.abort();
    this.observer.disconnect();
  }

  private noteAttention(event: Event): void {
    const path = event.composedPath();
    // A finger that only scrolls past also presses here, so a press can end the reader's stay but not begin it.
    this.hadFocus = path.includes(this.host) && (this.hadFocus || event.type === 'focusin');
    const outsideCard = !path.some((node) => (node as Element).localName === 'truestack-card');
    const { card } = this.currentStore() ?? {};
    if (event.type === 'pointerdown' && outsideCard && card?.pinned) card.close();
  }

  /** When the focused element is removed, as by a change of view, the focus goes on to the view. */
  private recoverFocus(): void {
    const root = this.host.renderRoot as ShadowRoot;
    const ours = this.hadFocus || (this.shell.fullPage && window === window.top);
    const lost = ours && document.activeElement === document.body;
    // A view may take a moment to appear, and until then its container holds the focus.
    if (!lost && root.activeElement?.id !== 'view') return;
    const target = root.querySelector<HTMLElement>('.surface') ?? root.querySelector<HTMLElement>('#view');
    target?.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  }

  private onKey(event: KeyboardEvent): void {
    const typing = (event.target as Element).matches('input[type="search"], select');
    if (event.defaultPrevented || isBrowserKey(event) || typing) return;
    const { shell } = this;
    const store = this.currentStore();
    const openMenu = this.host.renderRoot.querySelector(':is(.menu, .help):popover-open');
    if (event.key === 'Escape' && openMenu) return;
    if (event.key === 'Escape' && shell.loader.progress) {
      shell.loader.cancel();
    } else if (store) {
      const command = availableCommands(store, shell).find(({ key }) => key === event.key);
      if (!command) return;
      command.run(store, shell);
    } else if (event.key === COMMANDS.open.key) {
      shell.openProfiles();
    } else {
      return;
    }
    event.preventDefault();
  }
}
