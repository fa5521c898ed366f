/** Keeps a copy of the site's own files, for when there is no network. Profiles are never stored. */

declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

/** The little that is used here of a service worker's scope, whose types clash with those of a page. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare function skipWaiting(): Promise<void>;
declare const clients: { claim(): Promise<void> };

const folder = new URL('.', location.href).href;
const cachePrefix = `truestack ${folder} `;
const cacheName = cachePrefix + SITE_VERSION;

function on(type: string, listener: (event: WorkerEvent) => void): void {
  addEventListener(type, listener as EventListener);
}

async function storeSite(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(SITE_FILES.map((name) => new Request(name, { cache: 'no-cache' })));
  await skipWaiting();
}

async function dropOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The network comes first, so that a new release shows at once and never mixes with an old one. */
function fetchOrRecall(request: Request, name: string): Promise<Response> {
  return fetch(request).catch(async () => (await caches.match(name, { cacheName })) ?? Response.error());
}

on('install', (event) => event.waitUntil(storeSite()));
on('activate', (event) => event.waitUntil(dropOlderVersions()));
on('fetch', (event) => {
  const { request } = event;
  const name = request.url.slice(folder.length).split(/[?#]/)[0] || 'index.html';
  if (request.url.startsWith(folder) && SITE_FILES.includes(name)) event.respondWith(fetchOrRecall(request, name));
});

export {};
