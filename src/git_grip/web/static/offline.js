// A service worker: once grip has gone, it gives the page's files from the cache.

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.destination) return; // moves and the pulse are never cached
  const orCached = async (response) => (response?.ok ? response : caches.match(request));
  event.respondWith(fetch(request).then(orCached, () => orCached()));
});
