import type { LitElement, ReactiveController } from 'lit';
import { messageOf } from '../engine/messages.js';
import { plural } from '../render/format.js';
import { toInputs } from '../state/inputs.js';
import type { Loader } from '../state/loader.js';
import { addSources, isSourceName, type SourceFile, toSourceFile } from '../state/sources.js';
import type { Store } from '../state/store.js';
import { pickFiles, readDrop } from './files.js';

/** Takes the files that the reader drops or picks: profiles, a baseline, and source. */
export class Intake implements ReactiveController {
  /** Files are being dragged over the viewer. */
  dragging = false;

  constructor(
    private readonly host: LitElement,
    private readonly loader: Loader,
    private readonly currentStore: () => Store | null,
  ) {
    host.addEventListener('dragover', (event) => this.setDragging(event, true));
    host.addEventListener('dragleave', (event) => this.setDragging(event, false));
    host.addEventListener('drop', (event) => this.drop(event));
    host.addController(this);
  }

  hostDisconnected(): void {
    this.dragging = false;
  }

  async pickProfiles(): Promise<void> {
    this.loader.load({ main: toInputs(await pickFiles()), baseline: [] });
  }

  async pickBaseline(): Promise<void> {
    this.loader.setBaseline(toInputs(await pickFiles()));
  }

  async pickSources(folder: boolean): Promise<void> {
    const files = await pickFiles({ webkitdirectory: folder });
    this.takeSources(files.filter(({ name }) => !folder || isSourceName(name)).map(toSourceFile));
  }

  private setDragging(event: DragEvent, dragging: boolean): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.dragging = dragging;
    this.host.requestUpdate();
  }

  private async drop(event: DragEvent): Promise<void> {
    this.setDragging(event, false);
    if (!event.dataTransfer?.types.includes('Files')) return;
    const { profiles, sources } = await readDrop(event.dataTransfer).catch((error) => {
      this.loader.fail(`Could not read what was dropped. ${messageOf(error)}`);
      return { profiles: [], sources: null };
    });
    const loading = profiles.length > 0 ? this.loader.load({ main: toInputs(profiles), baseline: [] }) : null;
    // The loader shows its own failures.
    const loaded = await loading?.catch(() => false);
    if (sources && loaded !== false) this.takeSources(sources);
  }

  private takeSources(files: SourceFile[]): void {
    const store = this.currentStore();
    if (!store) {
      this.loader.fail('That is source code, not a profile. Open a profile first, then drop its source on it.');
      return;
    }
    store.act(async () => {
      const count = await addSources(store, files);
      store.notify(
        count > 0 ? `Added the source of ${plural(count, 'file')}.` : 'None of those files is in this profile.',
      );
    });
  }
}
