import { Panel } from '../panel.js';

/** A panel that can fill the main area. Its `.surface` element takes the keyboard. */
export abstract class ViewPanel extends Panel {
  override get isView(): boolean {
    return true;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add('view-panel');
  }

  /** Shows the card of what is selected, beside it. */
  abstract showCard(pinned: boolean): Promise<void>;

  /** The wheel belongs to the page until the reader clicks in. */
  protected get engaged(): boolean {
    return (this.getRootNode() as ShadowRoot).host.matches(':focus-within, [full-page]');
  }
}
