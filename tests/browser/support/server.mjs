import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { repository } from './browser.mjs';

export const siteDirectory = join(repository, 'build/site');
export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'";

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

function findFile(mounts, path) {
  return Object.entries(mounts)
    .filter(([prefix]) => path.startsWith(prefix))
    .map(([prefix, directory]) => join(directory, path.slice(prefix.length)))
    .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * Serves directories on a free loopback port. `mounts` maps URL prefixes, which end in a slash, to directories.
 * The result's `routes` maps further paths to a body or a request handler, and `requests` lists the paths asked for.
 */
export async function serve({ mounts = { '/': siteDirectory }, headers = {} } = {}) {
  const routes = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    requests.push(path);
    const route = routes.get(path);
    const file = route === undefined && findFile(mounts, path);
    response.setHeaders(
      new Map(Object.entries({ 'content-type': TYPES[extname(path)] ?? 'application/octet-stream', ...headers })),
    );
    if (typeof route === 'function') route(request, response);
    else if (route !== undefined) response.end(route);
    else if (file) createReadStream(file).pipe(response.setHeader('content-length', statSync(file).size));
    else response.writeHead(404).end();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { url: `http://127.0.0.1:${server.address().port}`, routes, requests, close };
}
