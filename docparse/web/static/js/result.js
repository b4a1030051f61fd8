// The result on show, and following a run until it gives one.
import { $, announce } from "./dom.js";
import { showProgress } from "./messages.js";
import { Failure, request } from "./server.js";

// `sent` is the form that made it, with the file. `signal` ends what is still loading for it.
export const shown = { url: null, sent: null, signal: null };
let loading = new AbortController();

export async function follow(url, name, signal) {
  const tell = (progress) => showProgress(name, progress);
  for (;;) {
    const { status, blob } = await request(url, { signal, tell });
    const answer = await blob.text();
    signal.throwIfAborted();
    if (status === 200) return answer;
    tell(JSON.parse(answer));
  }
}

export function show(html, url = null, sent = null) {
  loading.abort();
  loading = new AbortController();
  Object.assign(shown, { url, sent, signal: loading.signal });
  $("#result").innerHTML = html;
  $("#result").classList.remove("old");
  announce(html ? "shown" : "cleared");
}

export function forget(url) {
  return request(url, { method: "DELETE" });
}

// The server keeps no copy of the file, so what needs it again gets it from here.
export function sendAgain(path) {
  if (!shown.sent) throw new Failure("This needs the file; choose it again and press Extract.");
  return request(`${shown.url}/${path}`, { method: "POST", body: shown.sent, signal: shown.signal });
}
