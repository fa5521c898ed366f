import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { clamp } from '../../render/canvas.js';
import { type Command, isAvailable, keyName, type Shell } from '../commands.js';
import { px } from '../css.js';
import { type IconName, icon } from '../icons.js';
import { Panel } from '../panel.js';

interface ButtonLook {
  icon?: IconName;
  /** Empty for an icon alone. By default, the command's label. */
  text?: string;
  class?: string;
}

/** A panel whose buttons run commands. */
export class ControlPanel extends Panel {
  @property({ attribute: false }) shell!: Shell;

  protected button(command: Command, look: ButtonLook = {}): TemplateResult | typeof nothing {
    const { store, shell } = this;
    if (!isAvailable(command, store, shell)) return nothing;
    const text = look.text ?? command.label;
    return html`<button
      class=${look.class ?? 'quiet'}
      title="${command.label} (${keyName(command.key)})"
      aria-label=${look.icon && text ? text : command.label}
      aria-pressed=${ifDefined(command.on?.(store))}
      @click=${() => command.run(store, shell)}
    >${look.icon ? icon(look.icon) : nothing}${text ? html`<span>${text}</span>` : nothing}</button>`;
  }
}

const MENU_WIDTH = 280;

function placeMenu({ currentTarget, newState }: ToggleEvent): void {
  if (newState !== 'open') return;
  const menu = currentTarget as HTMLElement;
  const opener = menu.previousElementSibling as HTMLElement;
  // The opener may be hidden for lack of room, and its key still works.
  const frame = (menu.closest('.frame') as HTMLElement).getBoundingClientRect();
  const { left, bottom } = opener.offsetParent
    ? opener.getBoundingClientRect()
    : { left: frame.left, bottom: frame.top };
  const rightEdge = Math.min(frame.right, document.documentElement.clientWidth);
  const top = clamp(bottom + 4, 8, innerHeight - 260);
  menu.style.width = px(MENU_WIDTH);
  menu.style.left = px(clamp(left, 8, rightEdge - MENU_WIDTH - 8));
  menu.style.top = px(top);
  menu.style.maxHeight = px(innerHeight - top - 8);
}

function moveInMenu(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('button, input')];
  items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
  event.preventDefault();
}

export function enterPopover({ currentTarget, newState }: ToggleEvent): void {
  if (newState === 'open') (currentTarget as HTMLElement).querySelector<HTMLElement>('button, input')?.focus();
}

/** A button and the panel that it opens. */
export function menu(id: string, label: string, face: unknown, content: unknown, buttonClass = ''): TemplateResult {
  return html`<button class="quiet ${buttonClass}" popovertarget=${id} aria-label=${label} title=${label}>${face}</button>
    <div
      id=${id}
      class="menu"
      popover
      role="group"
      aria-label=${label}
      @beforetoggle=${placeMenu}
      @toggle=${enterPopover}
      @keydown=${moveInMenu}
    >${content}</div>`;
}
