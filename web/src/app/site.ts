/** The site's script: the file input, the address bar, and the service worker. */
import { ignore } from '../engine/messages.js';
import { syncWithAddress } from './address.js';

await customElements.whenDefined('profile-viewer');
const viewer = document.querySelector('profile-viewer');
const input = document.querySelector('input');
if (!viewer || !input) throw new Error('The page has no viewer or no file input.');

const openChosen = () => {
  if (input.files?.length) viewer.load([...input.files]);
  // Otherwise, choosing the same file after it has changed would do nothing.
  input.value = '';
};

syncWithAddress(viewer);
input.addEventListener('change', openChosen);
openChosen();

// Only secure origins have service workers, and private windows may refuse them. The site works without.
navigator.serviceWorker?.register('./service-worker.js').catch(ignore);
