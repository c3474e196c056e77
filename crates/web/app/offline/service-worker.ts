// Keeps a whole build of the page, and serves it without the network.

/** Written in front of this file by scripts/installable.ts. */
declare const BUILD: { version: string; files: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;

// Copies of the page in other folders of the host have caches of their own.
const PREFIX = `board ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function keepBuild(): Promise<void> {
  const cache = await caches.open(CACHE);
  // A host may redirect index.html to its folder, and a redirected answer cannot open a page.
  const paths = BUILD.files.map((file) => (file === 'index.html' ? './' : file));
  await cache.addAll(paths.map((path) => new Request(path, { cache: 'no-cache' })));
  await worker.skipWaiting();
}

async function dropOldBuilds(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // The build before this one stays: an open tab may still start its engine from it.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/, '').replace(/\/index\.html$/, '/');
  const current = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  return current ?? (await caches.match(address, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(keepBuild()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOldBuilds()));
worker.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(answer(event.request));
});
