import { LitElement, type ReactiveController } from 'lit';
import { property } from 'lit/decorators.js';
import { messageOf } from '../engine/messages.js';
import type { Store } from '../state/store.js';

/** Like Lit's own decorator, but harmless on a page that loads the viewer twice. */
export function defineOnce(name: string): (element: CustomElementConstructor) => void {
  return (element) => {
    if (!customElements.get(name)) customElements.define(name, element);
  };
}

/**
 * A part of the viewer that draws from the store. Panels have no shadow root of their own, so they share
 * the viewer's style sheet and can refer to each other's ids.
 */
export class Panel extends LitElement {
  @property({ attribute: false }) store!: Store;
  private unsubscribe?: () => void;

  /** Whether this panel draws the first picture. The others ask nothing of the engine before that. */
  get isView(): boolean {
    return false;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.unsubscribe = this.store.subscribe(() => this.requestUpdate());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected child<Found extends HTMLElement>(selector: string): Found {
    return this.querySelector(selector) as Found;
  }
}

/**
 * Keeps an answer from the engine in step with a panel. One request is in flight at a time, and the last
 * answer stays until the next arrives, so a fast pointer neither builds a queue nor blanks the screen.
 */
export class Query<Question, Answer> implements ReactiveController {
  answer: Answer | null = null;
  /** What `answer` is the answer to. */
  question: Question | null = null;
  error: string | null = null;
  private askedKey = 'null';
  private inFlight = false;

  /** `pose` returns null when there is nothing to ask. */
  constructor(
    private readonly panel: Panel,
    private readonly pose: () => Question | null,
    private readonly ask: (question: Question) => Promise<Answer>,
    private readonly onAnswer?: (answer: Answer, question: Question) => void,
  ) {
    panel.addController(this);
  }

  get settled(): boolean {
    return this.question !== null;
  }

  hostUpdate(): void {
    const { panel } = this;
    if (!panel.isConnected || !(panel.isView || panel.store.drawn)) return;
    const question = this.pose();
    const key = JSON.stringify(question);
    if (question === null) {
      this.askedKey = key;
      this.answer = this.question = this.error = null;
    } else if (key !== this.askedKey && !this.inFlight) {
      this.askedKey = key;
      this.send(question, key);
    }
  }

  private async send(question: Question, key: string): Promise<void> {
    this.inFlight = true;
    const outcome = await this.ask(question).then(
      (answer) => ({ answer, error: null }),
      (error) => ({ answer: null, error: messageOf(error) }),
    );
    this.inFlight = false;
    if (key === this.askedKey) {
      Object.assign(this, outcome, { question });
      if (outcome.error === null) this.onAnswer?.(outcome.answer as Answer, question);
    }
    this.panel.requestUpdate();
  }
}
