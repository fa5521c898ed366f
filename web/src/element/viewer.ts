import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Assets } from '../engine/assets.js';
import type { EngineClient } from '../engine/client.js';
import { ignore, messageOf } from '../engine/messages.js';
import { loadFlameFont } from '../render/flame-painter.js';
import { toInputs, urlsOf } from '../state/inputs.js';
import { Loader } from '../state/loader.js';
import { readState, writeState } from '../state/query-string.js';
import { addSources, toSourceFile } from '../state/sources.js';
import { Store } from '../state/store.js';
import { INITIAL_STATE } from '../state/view-state.js';
import type { ExportFormat, LoadOptions, Metric, ProfileData, ProfileViewer, Summary, Theme, View } from './api.js';
import { stateFromProperties, VIEW_PROPERTIES } from './attributes.js';
import { errorBanner, progressCover } from './chrome/load-status.js';
import type { Shell } from './commands.js';
import { exportProfile } from './exporting.js';
import { HostTheme } from './host-theme.js';
import { Intake } from './intake.js';
import { Keyboard } from './keyboard.js';
import { LazyLoad } from './lazy-load.js';
import { defineOnce } from './panel.js';
import { emit, reportChanges } from './store-events.js';
import styles from './styles/index.css';
import type { ViewPanel } from './views/view-panel.js';
import './workspace.js';

/** The side panel starts open in a viewer at least this wide. */
const ROOM_FOR_DETAILS = 1000;
const NOTICE_MS = { least: 3000, perLetter: 50 };

let assets: Assets;

/** Defines <profile-viewer>, and returns its class. */
export function defineViewer(viewerAssets: Assets): new () => ProfileViewer {
  assets = viewerAssets;
  defineOnce('profile-viewer')(ViewerElement);
  return customElements.get('profile-viewer') as new () => ProfileViewer;
}

/** The element itself: it ties the public API to a loader, and shows the workspace of whatever is loaded. */
class ViewerElement extends LitElement implements ProfileViewer {
  static override styles = unsafeCSS(styles);

  @property() src: string | null = null;
  @property() baseline: string | null = null;
  @property() view: View | null = null;
  @property() metric: Metric | null = null;
  @property() thread: string | null = null;
  @property() search: string | null = null;
  @property({ attribute: 'focus' }) focusFunction: string | null = null;
  @property({ attribute: 'only-mine', type: Boolean }) onlyMine = false;
  @property({ type: Boolean }) lines = false;
  @property() theme: Theme = 'auto';
  @property({ type: Boolean, reflect: true }) compact = false;
  @property({ attribute: 'full-page', type: Boolean, reflect: true }) fullPage = false;
  @property() loading: 'lazy' | 'eager' = 'lazy';

  @state() private store: Store | null = null;
  @state() private notice = '';
  /** Null until the reader opens or closes the side panel. */
  @state() private detailsChoice: boolean | null = null;
  @state() private wide = false;
  /** A view state that waits for the next profile. */
  private nextViewState = '';
  private noticeTimer = 0;
  private drawnDark = false;
  /** Settles the load that is waiting for its first picture. */
  private stopWaiting: () => void = ignore;

  private readonly loader = new Loader(assets, {
    opened: (engine, summary, sameProfile) => this.open(engine, summary, sameProfile),
    failed: (message) => emit(this, 'profile-error', { message }),
    closed: () => this.setStore(null),
  });
  private readonly intake = new Intake(this, this.loader, () => this.store);
  private readonly hostTheme = new HostTheme(this);
  private readonly lazyLoad = new LazyLoad(this);
  private readonly resizes = new ResizeObserver(([{ contentRect }]) => {
    this.wide = contentRect.width >= ROOM_FOR_DETAILS;
  });
  private readonly shell = this.createShell();

  constructor() {
    super();
    this.loader.subscribe(() => this.requestUpdate());
    new Keyboard(this, this.shell, () => this.store);
  }

  get summary(): Summary | null {
    return this.store?.summary ?? null;
  }

  get viewState(): string {
    return this.store ? writeState(this.store.state, this.store.summary) : this.nextViewState;
  }

  @property({ attribute: false })
  set viewState(query: string) {
    const { store } = this;
    if (store && !this.loader.progress) store.update({ ...INITIAL_STATE, ...readState(query, store.summary) });
    else this.nextViewState = query;
  }

  load(data: ProfileData | ProfileData[], { name, baseline = [] }: LoadOptions = {}): Promise<Summary> {
    // Attributes that were set just before this call must not replace what it loads.
    if (this.isConnected) this.performUpdate();
    this.lazyLoad.cancel();
    try {
      const main = toInputs(data, name);
      if (main.length === 0) throw new TypeError('There is no profile to load.');
      return this.loader.load({ main, baseline: toInputs(baseline) });
    } catch (error) {
      this.loader.fail(messageOf(error));
      const failure = Promise.reject(error);
      failure.catch(ignore);
      return failure;
    }
  }

  async addSources(files: File[]): Promise<number> {
    return addSources(this.loadedStore(), [...files].map(toSourceFile));
  }

  async export(format: ExportFormat): Promise<Blob> {
    return (await exportProfile(this.loadedStore(), format)).file;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
    // A page that is all viewer will soon be given a file, so its engine starts now.
    if (this.fullPage) this.loader.engine().warmUp();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.release());
  }

  /** Ends the worker, and arranges to come back to the same view if the element returns to a page. */
  private release(): void {
    const files = this.loader.wanted;
    this.nextViewState = this.viewState;
    this.loader.close();
    if (files && !this.lazyLoad.pending) this.lazyLoad.schedule(() => this.loader.load(files));
  }

  private loadedStore(): Store {
    if (!this.store) throw new Error('No profile is loaded yet. Wait for the profile-load event.');
    return this.store;
  }

  private setStore(store: Store | null): void {
    this.stopWaiting();
    this.store = store;
  }

  private async open(engine: EngineClient, summary: Summary, sameProfile: boolean): Promise<void> {
    const kept = sameProfile ? this.store?.state : undefined;
    const store = new Store(engine, summary, kept ?? INITIAL_STATE, (message) => this.notify(message));
    const asked = kept ? {} : await stateFromProperties(this, store, VIEW_PROPERTIES);
    store.update({ ...asked, ...readState(this.nextViewState, summary) });
    this.nextViewState = '';
    store.prepareView();
    this.setStore(store);
    reportChanges(this, store);
    await new Promise<void>((resolve) => {
      this.stopWaiting = resolve;
      store.subscribe(() => store.drawn && resolve());
    });
    const { main, baseline } = this.loader.files;
    if (store.drawn) emit(this, 'profile-load', { summary, src: urlsOf(main), baseline: urlsOf(baseline) });
  }

  private notify(message: string): void {
    this.notice = message;
    clearTimeout(this.noticeTimer);
    const duration = Math.max(NOTICE_MS.least, message.length * NOTICE_MS.perLetter);
    if (message) this.noticeTimer = setTimeout(() => this.notify(''), duration);
  }

  private get dark(): boolean {
    return this.theme === 'dark' || (this.theme !== 'light' && this.hostTheme.dark);
  }

  private get showsDetails(): boolean {
    return this.detailsChoice ?? (this.wide && !this.compact);
  }

  private createShell(): Shell {
    const viewer = this;
    const find = <Found extends Element>(selector: string) =>
      this.renderRoot.querySelector<Found & HTMLElement>(selector);
    return {
      loader: this.loader,
      get fullPage() {
        return viewer.fullPage;
      },
      openProfiles: () => this.intake.pickProfiles(),
      openBaseline: () => this.intake.pickBaseline(),
      openSources: (folder) => this.intake.pickSources(folder),
      togglePopover: (id) => find(`#${id}`)?.togglePopover(),
      focusSearch: () => find<HTMLInputElement>('input[type="search"]')?.select(),
      toggleDetails: () => {
        this.detailsChoice = !this.showsDetails;
      },
      toggleTheme: () => {
        this.theme = this.dark ? 'light' : 'dark';
      },
      pinSelection: () => {
        const surface = find('.surface:focus:not(truestack-timeline *)') ?? find('.surface:not(truestack-timeline *)');
        surface?.closest<ViewPanel>('.view-panel')?.showCard(true);
      },
    };
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { src, baseline, store } = this;
    if (src && (changed.has('src') || changed.has('baseline'))) {
      this.lazyLoad.schedule(() => this.load(src, { baseline: baseline || [] }));
    }
    const names = VIEW_PROPERTIES.filter((name) => changed.has(name));
    if (store && names.length > 0) store.act(async () => store.update(await stateFromProperties(this, store, names)));
  }

  protected override updated(): void {
    if (this.loader.progress) loadFlameFont(this.renderRoot.querySelector('.frame') ?? this);
    if (this.dark !== this.drawnDark) this.store?.refresh();
    this.drawnDark = this.dark;
  }

  protected override render(): TemplateResult {
    const { store, loader } = this;
    const workspace = html`<truestack-workspace .store=${store} .shell=${this.shell} .showsDetails=${this.showsDetails}>
    </truestack-workspace>`;
    const invitation = this.src || loader.error ? '' : 'Drop a profile here.';
    return html`<div class="frame ${this.dark ? 'dark' : ''}" tabindex="-1">
      ${errorBanner(loader)}
      ${store ? keyed(store, workspace) : html`<slot><p class="placeholder">${invitation}</p></slot>`}
      ${progressCover(loader)}
      ${this.intake.dragging ? html`<div class="cover dropping">Drop profiles${store ? ', source files or a folder' : ''}</div>` : nothing}
      <div class="notice" role="status">${this.notice ? html`<p>${this.notice}</p>` : nothing}</div>
    </div>`;
  }
}
