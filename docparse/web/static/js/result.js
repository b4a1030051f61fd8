// The result on show, and following a run until it gives one.
import { $, emit } from "./dom.js";
import { showProgress, toast } from "./messages.js";
import { Failure, pause, request } from "./server.js";

// `sent` is the form that made it, with the file. `signal` ends what is still loading for it.
export const shown = { url: null, sent: null, signal: null };
const RETRY_MS = 3000;
let loading = new AbortController();

// Like `request`, for what the page loads by itself: it waits for the network however long that takes.
export async function requestUntilOnline(url, signal) {
  for (let wasLost = false; ; wasLost = true) {
    try {
      const answer = await request(url, { signal });
      if (wasLost) toast("");
      return answer;
    } catch (failure) {
      if (failure.status !== 0) throw failure;
      toast(`${failure.message} The rest loads as soon as it can.`, "warning");
      await pause(RETRY_MS);
    }
  }
}

export const loadText = async (path) => (await requestUntilOnline(`${shown.url}/${path}`, shown.signal)).blob.text();

export async function follow(url, name, signal) {
  const onProgress = (progress) => showProgress(name, progress);
  for (;;) {
    const { status, blob } = await request(url, { signal, onProgress });
    const answer = await blob.text();
    signal.throwIfAborted();
    if (status === 200) return answer;
    onProgress(JSON.parse(answer));
  }
}

export function show(html, url = null, sent = null) {
  loading.abort();
  loading = new AbortController();
  Object.assign(shown, { url, sent, signal: loading.signal });
  $("#result").innerHTML = html;
  $("#result").classList.remove("old");
  emit(html ? "shown" : "cleared");
}

// A duplicated tab may still show the result that this one has left.
export function leave(url) {
  deleteOnServer(`${url}?unless_shared=true`).catch(() => {}); // else it expires
}

export function deleteOnServer(url) {
  return request(url, { method: "DELETE" });
}

// The server keeps no copy of the file, so what needs it again gets it from here.
export function sendAgain(path) {
  if (!shown.sent) throw new Failure("This needs the file; choose it again and press Extract.", 400);
  return request(`${shown.url}/${path}`, { method: "POST", body: shown.sent, signal: shown.signal });
}
