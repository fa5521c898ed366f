import { html, type TemplateResult } from 'lit';

const PATHS = {
  open: 'M2 12.5v-9h4l1.5 1.5H13v2M2 12.5 4 7h10.5l-2 5.5z',
  compare: 'M3 5h10M10.5 2.5 13 5l-2.5 2.5M13 11H3M5.5 8.5 3 11l2.5 2.5',
  export: 'M8 2v8M5 7l3 3 3-3M3 13.5h10',
  share: 'M8 10V2M5.5 4.5 8 2l2.5 2.5M5 7H3.5v6.5h9V7H11',
  help: 'M5.8 5.8a2.3 2.3 0 1 1 3.4 2C8.4 8.3 8 8.8 8 9.8M8 12.5v.1',
  theme: 'M13.3 9.7A5.6 5.6 0 0 1 6.3 2.7a5.6 5.6 0 1 0 7 7z',
  panel: 'M2 3h12v10H2zM10 3v10',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.3 10.3l3.5 3.5',
  close: 'M4 4l8 8M12 4l-8 8',
  up: 'M4 10l4-4 4 4',
  down: 'M4 6l4 4 4-4',
  right: 'M6 4l4 4-4 4',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  filter: 'M2.5 4h11M4.5 8h7M6.5 12h3',
  warning: 'M8 2.3 14.2 13H1.8zM8 6.5v3M8 11.3v.1',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;
}

export const LOGO = html`<svg class="logo" viewBox="0 0 20 20" aria-hidden="true">
  <rect x="1" y="2" width="18" height="4.6" rx="1.2" fill="#f4a63b"></rect>
  <rect x="1" y="7.7" width="12.5" height="4.6" rx="1.2" fill="#ee7b35"></rect>
  <rect x="1" y="13.4" width="7" height="4.6" rx="1.2" fill="#e0503a"></rect>
</svg>`;
