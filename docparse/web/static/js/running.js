// From a press on Extract to a result. A new run takes the place of the one before it.
import { chosen, noteOptionsUsed } from "./choosing.js";
import { $, on } from "./dom.js";
import { mayDiscardEdits } from "./fields.js";
import { isCopy, recall, remember } from "./memory.js";
import { showError, showMessage, showProgress, toast } from "./messages.js";
import { follow, deleteOnServer, leave, requestUntilOnline, show, shown } from "./result.js";
import { Failure, request } from "./server.js";

let run = null; // {url, name, file, options, sent, stop, isLost, isUploaded}
let isAwaitingFile = false; // Extract was pressed without one, so the next choice is read at once

function extract() {
  const { file } = chosen;
  const sent = new FormData($("#controls"));
  const options = JSON.stringify([...sent]);
  if (run && (!file || (run.file === file && run.options === options))) {
    if (run.isLost) void followRun(run);
  } else if (!file) {
    askForFile();
  } else if (mayDiscardEdits()) {
    abandonRun();
    noteOptionsUsed();
    sent.append("name", file.name);
    sent.append("file", file, "upload");
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const url = `results/${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    void followRun({ url, name: file.name, file, options, sent });
  }
}

// The browser forgets the file on a reload, and the server keeps no copy.
function askForFile() {
  const name = $(".result")?.dataset.name;
  showMessage(name ? `Choose ${name} again, or another file.` : "Choose a file first.");
  isAwaitingFile = true;
  $("#file").focus();
  $("#file").click();
}

async function followRun(job) {
  const { signal } = (job.stop = new AbortController());
  run = Object.assign(job, { isLost: false });
  showMessage("");
  $("#result").classList.add("old");
  showProgress(job.name, { label: "Starting" });
  try {
    const html = await resultOf(job, signal);
    if (shown.url) leave(shown.url);
    remember("result", job.url);
    if ($("#toast").matches(".error")) toast("");
    show(html, job.url, job.sent);
    finish($(".summary h2"));
  } catch (failure) {
    if (signal.aborted) return;
    const isLost = failure.status === 0;
    finish($("#extract"));
    if (isLost) run = Object.assign(job, { isLost });
    if (isLost && job.isUploaded) remember("run", { url: job.url, name: job.name });
    if (failure.status === 410) return showMessage(`The server no longer has ${job.name}; choose it again.`);
    showMessage(isLost ? `${failure.message} Press Extract to try again.` : failure.message, "error");
    if (failure.control) goToControl(failure.control);
  }
}

async function resultOf(job, signal, mayRestart = true) {
  if (job.file && !job.isUploaded) await upload(job, signal);
  remember("run", { url: job.url, name: job.name });
  try {
    return await follow(job.url, job.name, signal);
  } catch (failure) {
    if (failure.status !== 410 || !job.file || !mayRestart) throw failure;
    job.isUploaded = false; // the server was restarted, and knows nothing of the run
    return resultOf(job, signal, false);
  }
}

async function upload(job, signal) {
  const { mostBytes, tooLarge } = $("#file").dataset;
  if (job.file.size > Number(mostBytes)) throw new Failure(tooLarge, 413);
  await job.file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Failure(`${job.name} is a folder, or has changed or moved; choose a file again.`, 400);
  });
  const onProgress = (progress) => showProgress(job.name, progress);
  await request(job.url, { method: "PUT", body: job.sent, signal, onProgress });
  job.isUploaded = true;
}

function finish(successor) {
  const focused = document.activeElement;
  const hadFocus = focused === document.body || focused.matches("#cancel, #extract, [data-example]");
  $("#working").hidden = true;
  if (hadFocus && run?.file) successor.focus();
  run = null;
  remember("run", null);
}

function abandonRun() {
  if (!run) return;
  run.stop.abort();
  deleteOnServer(run.url).catch(() => {}); // else the server soon gives it up
  finish($("#extract"));
}

function goToControl(name) {
  const input = $(`[name=${name}]:checked`) ?? $(`[name=${name}]`);
  if (input.closest("details")) $("#more").open = true;
  input.focus();
}

function takeChoice(_, { detail: { isExample } }) {
  const wasRunning = run && !run.isLost;
  abandonRun();
  toast("");
  showMessage(shown.url ? `Below is the old result. Press Extract to read ${chosen.file.name}.` : "");
  $("#result").classList.add("old");
  if (isExample || wasRunning || isAwaitingFile) extract();
  isAwaitingFile = false;
}

async function deleteResult() {
  if (!mayDiscardEdits()) return;
  await deleteOnServer(shown.url);
  show("");
  remember("result", null);
  showMessage("The result and its page images are deleted from the server.");
  $("#extract").focus();
}

// After a reload. A duplicated tab shares the result, and leaves a run to the tab that began it.
async function restore() {
  const [url, running] = [recall("result"), recall("run")];
  if (running && !isCopy) void followRun(running);
  else remember("run", null);
  if (!url) return;
  const html = await (await requestUntilOnline(`${url}?shared=${isCopy}`)).blob.text();
  if (shown.url) return leave(url);
  show(html, url);
  if (run || chosen.file) $("#result").classList.add("old");
}

export function watchRuns() {
  on("submit", "#controls", (_, event) => {
    event.preventDefault();
    $("#more").open = false;
    extract();
  });
  on("click", "#extract", (_, event) => event.detail > 1 && event.preventDefault());
  on("click", "[data-again]", extract);
  on("chosen", "#result", takeChoice);
  on("click", "#cancel", () => {
    abandonRun();
    showMessage("Cancelled.");
  });
  on("click", "#delete", () => deleteResult().catch(showError));
  on("click", "[data-control]", (button) => goToControl(button.dataset.control));
  on("cancel", "#file", () => (isAwaitingFile = false));
  restore().catch((failure) => failure.status === 410 || showError(failure));
}
