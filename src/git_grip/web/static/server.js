// Requests to grip. Each gives null once grip has gone.

let queue = Promise.resolve();
let newestDraft;
export let postedAt = Date.now();

export async function post(body) {
  postedAt = Date.now();
  const wellFormed = (_, value) => value?.toWellFormed?.() ?? value;
  try {
    const response = await fetch("move", {
      method: "POST",
      body: JSON.stringify(body, wellFormed),
    });
    if (response.status === 403) return null; // another quiz has the port now
    return response.ok ? await response.json() : { refused: await response.text() };
  } catch {
    return null;
  } finally {
    postedAt = Date.now();
  }
}

/** One at a time, so that a late draft cannot overwrite a newer one. Overtaken drafts are dropped. */
export function postInTurn(body) {
  if (body.do === "draft") newestDraft = body;
  queue = queue.then(() => (body.do === "draft" && body !== newestDraft ? {} : post(body)));
  return queue;
}

/** grip stops serving when the push goes on, so the browser keeps the page's own files. */
export async function surviveReloads() {
  const script = { createScriptURL: () => "offline.js" };
  const policy = window.trustedTypes?.createPolicy("offline", script) ?? script;
  await navigator.serviceWorker.register(policy.createScriptURL(""));
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const files = new Set(["./", "icon.svg", ...loaded.filter((name) => /\.(js|css)$/.test(name))]);
  await (await caches.open("grip")).addAll(files);
}
