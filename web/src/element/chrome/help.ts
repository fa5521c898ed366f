import { html, type TemplateResult } from 'lit';
import { availableCommands, type Command, keyName } from '../commands.js';
import { icon } from '../icons.js';
import { defineOnce } from '../panel.js';
import { ControlPanel, enterPopover } from './controls.js';

type Entry = [keys: string[], label: string];

/** The keys that the views handle themselves. */
const VIEW_KEYS: Record<string, Entry[]> = {
  Graphs: [
    [['↑', '↓', '←', '→'], 'Move the selection'],
    [['Enter'], 'Zoom to the selection'],
    [['+', '-', 'Ctrl+wheel'], 'Zoom'],
    [['Shift+←', 'Shift+→'], 'Pan'],
    [['0'], 'Zoom out fully'],
  ],
  Tables: [
    [['↑', '↓', 'PgUp', 'PgDn'], 'Move the selection'],
    [['←', '→'], 'Close or open a row'],
    [['*'], 'Heaviest path, or next hot line'],
    [['s', 'i'], 'Next sort, invert it'],
    [['Enter'], 'Pin the card'],
  ],
  Timeline: [
    [['+', '-', '←', '→'], 'Zoom and pan'],
    [['Enter'], 'Select the visible range'],
  ],
};

@defineOnce('truestack-help')
export class Help extends ControlPanel {
  protected override render(): TemplateResult {
    const commands = availableCommands(this.store, this.shell);
    const entriesOf = (group: Command['group']) =>
      commands.filter((command) => command.group === group).map(({ key, label }): Entry => [[keyName(key)], label]);
    const groups = [...new Set(commands.map(({ group }) => group))].map((group) => [group, entriesOf(group)] as const);
    const section = ([title, entries]: readonly [string, Entry[]]) => html`<section>
      <h3>${title}</h3>
      <dl>${entries.map(([keys, label]) => html`<dt>${label}</dt><dd>${keys.map((key) => html`<kbd>${key}</kbd>`)}</dd>`)}</dl>
    </section>`;
    return html`<div id="help" class="help" popover role="dialog" aria-label="Keys" @toggle=${enterPopover}>
      <button class="quiet close" popovertarget="help" aria-label="Close">${icon('close')}</button>
      <h2>Keys</h2>
      <div class="help-sections">${[...groups, ...Object.entries(VIEW_KEYS)].map(section)}</div>
    </div>`;
  }
}
