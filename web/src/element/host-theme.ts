import type { LitElement, ReactiveController } from 'lit';

const PREFERS_DARK = '(prefers-color-scheme: dark)';

function parentOf(element: Element): Element | null {
  return element.parentElement ?? (element.getRootNode() as ShadowRoot).host ?? null;
}

/** Whether a computed colour is dark. Null if it is see-through, or in a notation that is not read here. */
function isDarkColor(color: string): boolean | null {
  const [first, second, third, alpha = 1] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  if (alpha < 0.5) return null;
  if (color.startsWith('rgb')) return 0.3 * first + 0.59 * second + 0.11 * third < 128;
  return color.startsWith('okl') ? first < 0.55 : null;
}

/** Docs themes have switches of their own, so what the page shows counts for more than what the system prefers. */
function pageIsDark(host: Element): boolean {
  const schemes = getComputedStyle(host).colorScheme.split(' ');
  if (schemes.includes('dark') !== schemes.includes('light')) return schemes.includes('dark');
  for (let element = parentOf(host); element; element = parentOf(element)) {
    const dark = isDarkColor(getComputedStyle(element).backgroundColor);
    if (dark !== null) return dark;
  }
  return matchMedia(PREFERS_DARK).matches;
}

/** Follows the light or dark look of the page around an element. */
export class HostTheme implements ReactiveController {
  dark = false;
  private readonly observer = new MutationObserver(() => this.check());
  private connection = new AbortController();

  constructor(private readonly host: LitElement) {
    host.addController(this);
  }

  hostConnected(): void {
    this.connection = new AbortController();
    const { signal } = this.connection;
    matchMedia(PREFERS_DARK).addEventListener('change', () => this.check(), { signal });
    for (let element = parentOf(this.host); element; element = parentOf(element)) {
      this.observer.observe(element, { attributes: true });
      // A page may fade to its other theme, so that the switch alone tells nothing yet.
      element.addEventListener('transitionend', ({ target }) => target === this.host || this.check(), { signal });
    }
    this.check();
  }

  hostDisconnected(): void {
    this.connection.abort();
    this.observer.disconnect();
  }

  private check(): void {
    const dark = pageIsDark(this.host);
    if (dark === this.dark) return;
    this.dark = dark;
    this.host.requestUpdate();
  }
}
