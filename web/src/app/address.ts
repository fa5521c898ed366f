import type { ProfileViewer } from '../element/api.js';

/** Browsers refuse to change the address many times a second, as typing or a held key would. */
const MINOR_CHANGE_DELAY_MS = 150;

interface Links {
  src: string[];
  baseline: string[];
}

function readAddress(): { links: Links; viewState: string } {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const absolute = (link: string) => (URL.canParse(link, location.href) ? new URL(link, location.href).href : link);
  const links = { src: parameters.getAll('src').map(absolute), baseline: parameters.getAll('baseline').map(absolute) };
  parameters.delete('src');
  parameters.delete('baseline');
  return { links, viewState: parameters.toString() };
}

function formatHash(links: Links, viewState: string): string {
  const folder = new URL('.', location.href).href;
  const write = (key: keyof Links) =>
    links[key].map((link) => {
      const short = link.startsWith(folder) ? link.slice(folder.length) : link;
      return `${key}=${encodeURIComponent(short).replace(/%2F|%3A/g, decodeURIComponent)}`;
    });
  return [...write('src'), ...write('baseline'), viewState].filter(Boolean).join('&');
}

/** Keeps the page's address and title in step with a viewer, both ways, so that links and Back work. */
export function syncWithAddress(viewer: ProfileViewer): void {
  let shown: Links = { src: [], baseline: [] };
  let following = false;
  let timer = 0;

  function record(push: boolean): void {
    clearTimeout(timer);
    const hash = formatHash(shown, viewer.viewState);
    if (hash === location.hash.slice(1)) return;
    history[push ? 'pushState' : 'replaceState'](null, '', hash ? `#${hash}` : location.href.split('#')[0]);
  }

  function follow(): void {
    clearTimeout(timer);
    const { links, viewState } = readAddress();
    if (links.src.length > 0 && JSON.stringify(links) !== JSON.stringify(shown)) {
      viewer.load(links.src, { baseline: links.baseline });
    }
    following = true;
    viewer.viewState = viewState;
    following = false;
  }

  viewer.addEventListener('profile-load', ({ detail: { src, baseline, summary } }) => {
    shown = { src, baseline };
    document.title = `${summary.files.map(({ name }) => name).join(', ')} · Truestack`;
    record(JSON.stringify(shown) !== JSON.stringify(readAddress().links));
  });
  viewer.addEventListener('profile-view-change', ({ detail }) => {
    if (following) return;
    clearTimeout(timer);
    if (detail.minor) timer = setTimeout(record, MINOR_CHANGE_DELAY_MS, false);
    else record(true);
  });
  window.addEventListener('popstate', follow);
  follow();
}
