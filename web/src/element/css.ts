import { nothing } from 'lit';
import { Directive, directive, type ElementPart } from 'lit/directive.js';

type Declarations = Record<string, string>;

class CssDirective extends Directive {
  render(_declarations: Declarations): typeof nothing {
    return nothing;
  }

  override update({ element }: ElementPart, [declarations]: [Declarations]): typeof nothing {
    for (const [name, value] of Object.entries(declarations)) (element as HTMLElement).style.setProperty(name, value);
    return nothing;
  }
}

/** Styles an element without a style attribute, which Lit's styleMap writes and a strict CSP forbids. */
export const css = directive(CssDirective);

export function px(length: number): string {
  return `${length}px`;
}

export function percent(fraction: number): string {
  return `${100 * Math.max(0, Math.min(1, fraction || 0))}%`;
}
