// From a press on Extract to a result. A new run takes the place of the one before it.
import { chosen, noteOptionsUsed } from "./choosing.js";
import { $, on } from "./dom.js";
import { mayDiscardEdits } from "./fields.js";
import { isCopy, recall, remember } from "./memory.js";
import { complain, say, showProgress, toast } from "./messages.js";
import { follow, forget, leave, patiently, show, shown } from "./result.js";
import { Failure, request } from "./server.js";

let run = null; // {url, name, file, options, sent, stop, isLost, isUploaded}
let isAwaitingFile = false; // Extract was pressed without one, so the next choice is read at once

function extract() {
  const { file } = chosen;
  const sent = new FormData($("#controls"));
  const options = JSON.stringify([...sent]);
  if (run && (!file || (run.file === file && run.options === options))) {
    if (run.isLost) void attend(run);
  } else if (!file) {
    askForFile();
  } else if (mayDiscardEdits()) {
    drop();
    noteOptionsUsed();
    sent.append("name", file.name);
    sent.append("file", file, "upload");
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const url = `results/${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    void attend({ url, name: file.name, file, options, sent });
  }
}

// The browser forgets the file on a reload, and the server keeps no copy.
function askForFile() {
  const name = $(".result")?.dataset.name;
  say(name ? `Choose ${name} again, or another file.` : "Choose a file first.");
  isAwaitingFile = true;
  $("#file").focus();
  $("#file").click();
}

async function attend(mine) {
  const { signal } = (mine.stop = new AbortController());
  run = Object.assign(mine, { isLost: false });
  say("");
  $("#result").classList.add("old");
  showProgress(mine.name, { label: "Starting" });
  try {
    const html = await resultOf(mine, signal);
    if (shown.url) leave(shown.url);
    remember("result", mine.url);
    if ($("#toast").matches(".error")) toast("");
    show(html, mine.url, mine.sent);
    finish($(".summary h2"));
  } catch (failure) {
    if (signal.aborted) return;
    const isLost = failure.status === 0;
    finish($("#extract"));
    if (isLost) run = Object.assign(mine, { isLost });
    if (isLost && mine.isUploaded) remember("run", { url: mine.url, name: mine.name });
    if (failure.status === 410) return say(`The server no longer has ${mine.name}; choose it again.`);
    say(isLost ? `${failure.message} Press Extract to try again.` : failure.message, "error");
    if (failure.control) goToControl(failure.control);
  }
}

async function resultOf(mine, signal, mayRestart = true) {
  if (mine.file && !mine.isUploaded) await upload(mine, signal);
  remember("run", { url: mine.url, name: mine.name });
  try {
    return await follow(mine.url, mine.name, signal);
  } catch (failure) {
    if (failure.status !== 410 || !mine.file || !mayRestart) throw failure;
    mine.isUploaded = false; // the server was restarted, and knows nothing of the run
    return resultOf(mine, signal, false);
  }
}

async function upload(mine, signal) {
  const { mostBytes, tooLarge } = $("#file").dataset;
  if (mine.file.size > Number(mostBytes)) throw new Failure(tooLarge, 413);
  await mine.file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Failure(`${mine.name} is a folder, or has changed or moved; choose a file again.`, 400);
  });
  const tell = (progress) => showProgress(mine.name, progress);
  await request(mine.url, { method: "PUT", body: mine.sent, signal, tell });
  mine.isUploaded = true;
}

function finish(successor) {
  const focused = document.activeElement;
  const hadFocus = focused === document.body || focused.matches("#cancel, #extract, [data-example]");
  $("#working").hidden = true;
  if (hadFocus && run?.file) successor.focus();
  run = null;
  remember("run", null);
}

function drop() {
  if (!run) return;
  run.stop.abort();
  forget(run.url).catch(() => {}); // else the server soon gives it up
  finish($("#extract"));
}

function goToControl(name) {
  const input = $(`[name=${name}]:checked`) ?? $(`[name=${name}]`);
  if (input.closest("details")) $("#more").open = true;
  input.focus();
}

function takeChoice(_, { detail: { isExample } }) {
  const wasRunning = run && !run.isLost;
  drop();
  toast("");
  say(shown.url ? `Below is the old result. Press Extract to read ${chosen.file.name}.` : "");
  $("#result").classList.add("old");
  if (isExample || wasRunning || isAwaitingFile) extract();
  isAwaitingFile = false;
}

async function deleteResult() {
  if (!mayDiscardEdits()) return;
  await forget(shown.url);
  show("");
  remember("result", null);
  say("The result and its page images are deleted from the server.");
  $("#extract").focus();
}

// After a reload. A duplicated tab shares the result, and leaves a run to the tab that began it.
async function restore() {
  const [url, running] = [recall("result"), recall("run")];
  if (running && !isCopy) void attend(running);
  else remember("run", null);
  if (!url) return;
  const html = await (await patiently(`${url}?shared=${isCopy}`)).blob.text();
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
    drop();
    say("Cancelled.");
  });
  on("click", "#delete", () => deleteResult().catch(complain));
  on("click", "[data-control]", (button) => goToControl(button.dataset.control));
  on("cancel", "#file", () => (isAwaitingFile = false));
  restore().catch((failure) => failure.status === 410 || complain(failure));
}
