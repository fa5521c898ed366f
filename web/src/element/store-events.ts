import { ignore } from '../engine/messages.js';
import { writeState } from '../state/query-string.js';
import type { Store } from '../state/store.js';
import type { ViewState } from '../state/view-state.js';
import type { ProfileViewerEventMap } from './api.js';

export function emit<Type extends keyof ProfileViewerEventMap>(
  target: EventTarget,
  type: Type,
  detail: ProfileViewerEventMap[Type]['detail'],
): void {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

async function emitSelection(target: EventTarget, { state, scope, engine }: Store): Promise<void> {
  if (state.selected === null) return emit(target, 'profile-select', null);
  const { function: row, unit } = await engine.ask('function', { scope, function: state.selected });
  const { name, file, line, self, total, calls } = row;
  emit(target, 'profile-select', { name, file, line, self, total, calls, unit });
}

/** Tells the page what the reader changes in a store. */
export function reportChanges(target: EventTarget, store: Store): void {
  const write = (state: ViewState) => writeState(state, store.summary);
  const withoutMinor = (state: ViewState) => write({ ...state, search: '', selected: null, path: null });
  let reported = store.state;
  store.subscribe(() => {
    const [before, after] = [reported, store.state];
    reported = after;
    if (before === after || write(before) === write(after)) return;
    emit(target, 'profile-view-change', {
      viewState: write(after),
      minor: withoutMinor(before) === withoutMinor(after),
    });
    // If the engine has gone, so has the selection.
    if (before.selected !== after.selected) emitSelection(target, store).catch(ignore);
  });
}
