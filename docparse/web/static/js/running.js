// From a press on Extract to a result. A new run takes the place of the one before it.
import { chosen } from "./choosing.js";
import { $, on } from "./dom.js";
import { mayDiscardEdits } from "./fields.js";
import { remembered } from "./memory.js";
import { complain, say, showProgress, toast } from "./messages.js";
import { follow, forget, show, shown } from "./result.js";
import { Failure, request } from "./server.js";

let run = null; // {url, name, file, options, sent, stop, isLost}

function extract() {
  const { file } = chosen;
  const sent = new FormData($("#controls"));
  const options = JSON.stringify([...sent]);
  if (run && (!file || (run.file === file && run.options === options))) {
    if (run.isLost) void attend(run);
  } else if (!file) {
    say("Choose a file first.", "error");
    $("#file").focus();
  } else if (mayDiscardEdits()) {
    drop();
    sent.append("name", file.name);
    sent.append("file", file, "upload");
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const url = `results/${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    void attend({ url, name: file.name, file, options, sent });
  }
}

async function attend(mine) {
  const { signal } = (mine.stop = new AbortController());
  run = Object.assign(mine, { isLost: false });
  say("");
  $("#result").classList.add("old");
  showProgress(mine.name, { label: "Starting" });
  try {
    if (mine.file && !mine.isUploaded) await upload(mine, signal);
    remembered.set({ url: mine.url, name: mine.name });
    const html = await follow(mine.url, mine.name, signal);
    if (shown.url) forget(shown.url).catch(() => {}); // else it expires
    if ($("#toast").matches(".error")) toast("");
    show(html, mine.url, mine.sent);
    finish($(".summary h2"));
  } catch (failure) {
    if (signal.aborted) return;
    const isLost = failure.status === 0;
    finish($("#extract"));
    if (isLost) run = Object.assign(mine, { isLost });
    else remembered.set(shown.url && { url: shown.url, name: $(".result").dataset.name });
    if (failure.status === 410 && !mine.file) return; // it expired before the reload
    say(isLost ? `${failure.message} Press Extract to try again.` : failure.message, "error");
    if (failure.control) goToControl(failure.control);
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
  if (isExample || wasRunning) extract();
}

async function deleteResult() {
  if (!mayDiscardEdits()) return;
  await forget(shown.url);
  show("");
  remembered.set(null);
  say("The result and its page images are deleted from the server.");
  $("#extract").focus();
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
  if (remembered.get()) void attend(remembered.get());
}
