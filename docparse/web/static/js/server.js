// Requests that outlast a short loss of the network.

const PATIENCE_MS = 20_000; // without the network, before a request fails
const STALL_MS = 30_000; // without an answer, before a question about a run is asked again
const PAUSE_MS = 500; // between two attempts

export class Failure extends Error {
  constructor(message, status = 0, control = null) {
    super(message);
    Object.assign(this, { status, control });
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Gives {status, blob}, or throws a Failure. `onProgress` hears of the upload and of waiting.
export async function request(url, { method = "GET", body, signal, onProgress } = {}) {
  let lostAt;
  for (;;) {
    signal?.throwIfAborted();
    const answer = await attempt(url, method, body, signal, onProgress);
    signal?.throwIfAborted();
    if (answer.status >= 200 && answer.status < 300) return answer;
    const refusal = await answer.blob?.text().then(JSON.parse).catch(() => null);
    if (refusal?.error) throw new Failure(refusal.error, answer.status, refusal.control);
    if (![0, 502, 503, 504].includes(answer.status)) {
      throw new Failure(`The server answered with status ${answer.status}.`, answer.status);
    }
    lostAt ??= Date.now();
    if (Date.now() - lostAt > PATIENCE_MS) throw new Failure("The server cannot be reached.");
    onProgress?.({ label: "Waiting for the network" });
    await pause(PAUSE_MS);
  }
}

export const text = async (url, options) => (await request(url, options)).blob.text();

// Unlike fetch, XMLHttpRequest tells how far an upload is.
function attempt(url, method, body, signal, onProgress) {
  const xhr = new XMLHttpRequest();
  xhr.open(method, url);
  xhr.responseType = "blob";
  if (method === "GET" && onProgress) xhr.timeout = STALL_MS;
  if (typeof body === "string") xhr.setRequestHeader("Content-Type", "application/json");
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    onProgress?.({ label: "Uploading", done: loaded, total });
  });
  const abort = () => xhr.abort();
  signal?.addEventListener("abort", abort);
  xhr.send(body);
  return new Promise((resolve) => {
    xhr.addEventListener("loadend", () => {
      signal?.removeEventListener("abort", abort);
      resolve({ status: xhr.status, blob: xhr.response });
    });
  });
}
