// @ts-check
// The service worker. The network comes first, so a new release shows on the next visit; the
// cache holds one whole release for when there is no network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
const cacheName = `regression-lab ${home}`;
/** After this many milliseconds without an answer, the cached page is shown. */
const patience = 4000;
/** The files that a page names: its binary and script, the reader's, and the math font. Each name holds a hash of the content. */
const releaseFiles = /((math\/)?regression-lab|reader)-[0-9a-f]+(_bg\.wasm|\.js|\.woff2)/g;

/** Keeps a page only once its files are in the cache, then drops those of earlier releases.
 * @param {Response} page */
async function keep(page) {
  const names = (await page.clone().text()).match(releaseFiles);
  if (!page.ok || !names) return;
  const files = names.map((name) => home + name);
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(async (file) => (await cache.match(file)) ?? cache.add(file)));
  await cache.put(home, page);
  const old = (await cache.keys()).filter(({ url }) => url !== home && !files.includes(url));
  await Promise.all(old.map((request) => cache.delete(request)));
}

/** @param {FetchEvent} event */
async function openPage(event) {
  const fresh = fetch(event.request.url, { cache: "no-cache" });
  event.waitUntil(fresh.then((page) => keep(page.clone())).catch(() => {}));
  const cached = await caches.match(home, { cacheName });
  if (!cached) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, patience, cached));
  return Promise.race([fresh.then((page) => (page.ok && !page.redirected ? page : cached), () => cached), late]);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(fetch(home).then(keep).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if ([home, `${home}index.html`].includes(origin + pathname)) {
    event.respondWith(openPage(event));
  } else if (/\.(wasm|js|woff2)$/.test(pathname)) {
    event.respondWith(caches.match(event.request, { cacheName }).then((file) => file ?? fetch(event.request)));
  }
});
