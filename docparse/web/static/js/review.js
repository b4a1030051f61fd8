// `docparse review`: look, correct, accept, next.
import { correction, showVerdict } from "./checks.js";
import { $, $$, on, reveal } from "./dom.js";
import { mayDiscardEdits } from "./fields.js";
import { showError, showMessage, toast } from "./messages.js";
import { openTab } from "./sections.js";
import { follow, deleteOnServer, show, shown } from "./result.js";
import { pause, text } from "./server.js";
import { watchResults } from "./viewing.js";

const LOOK_AGAIN_MS = 3000;
const SLOW_MS = 400;
let current = null;
let decided = null; // the new name of the invoice that Undo brings back
let isDeciding = false;
let opening = new AbortController();

const short = (name) => name.replace("review/", "");
const post = async (path, sent) =>
  JSON.parse(await text(`review/${path}`, { method: "POST", body: JSON.stringify(sent) }));

// The names that follow the current one in the list as it is shown.
function following() {
  const names = $$("#waiting option").map((option) => option.value);
  return names.slice(names.indexOf(current) + 1);
}

// Opens the first of `wanted` that still waits: the watcher or another tab may have changed the list.
async function open(wanted) {
  opening.abort();
  const { signal } = (opening = new AbortController());
  if (shown.url) deleteOnServer(shown.url).catch(() => {}); // else it goes with the server
  show("");
  $("#force").hidden = true;
  let names;
  while (!(names = JSON.parse(await text("review", { signal }))).length) {
    $("#queue").hidden = true;
    showMessage("Nothing waits for review.");
    await pause(LOOK_AGAIN_MS);
  }
  const name = (current = wanted.find((each) => names.includes(each)) ?? names[0]);
  showMessage("");
  $("#queue").hidden = false;
  $("#count").textContent = `${names.length} to review`;
  $("#waiting").replaceChildren(...names.map((each) => new Option(short(each), each, false, each === name)));
  try {
    const { url } = await post("open", { name });
    show(await follow(url, short(name), signal), url);
    $("#fields").dataset.url = `${url.replace("results", "review")}/fields?${new URLSearchParams({ name })}`;
    openTab("fields");
  } finally {
    if (!signal.aborted) $("#working").hidden = true;
  }
}

async function accept(force) {
  const form = $(".invoice");
  if (!form) return;
  const answer = await post("accept", { name: current, force, ...correction(form) });
  if (!answer.verdict) return done(`Accepted ${short(current)}.`, answer.name);
  form.closest("details")?.setAttribute("open", "");
  openTab("fields");
  showVerdict(form, answer.verdict);
  $("#force").hidden = !answer.can_force;
  toast("Not accepted: see what is marked.", "warning");
}

async function setAside() {
  if (!$(".invoice") || !mayDiscardEdits()) return;
  const { name } = await post("set-aside", { name: current });
  done(`${short(current)} is now in withdrawn/.`, name);
}

async function undo() {
  if (!mayDiscardEdits()) return;
  const { name } = await post("undo", { name: decided });
  done(`${short(name)} waits again.`, null, [name]);
}

async function regroup() {
  if (!mayDiscardEdits()) return;
  const { name } = await post("regroup", { name: current, pages: JSON.parse($(".regrouping select").value) });
  done("The pages were read again.", null, [name]);
}

function done(words, undoable, next = following()) {
  toast(words);
  decided = undoable;
  Object.assign($("#undo"), { hidden: !undoable, textContent: `Undo ${short(current)}` });
  open(next).catch(showError);
}

// One decision at a time, and the document stays until it is made. A double click is one.
const once = (work) => async (_, event) => {
  if (isDeciding || event.detail > 1 || event.repeat) return;
  const lock = (isLocked) => {
    isDeciding = isLocked;
    for (const control of $$("#queue :is(button, select), #undo")) control.disabled = isLocked;
    for (const input of $$("#fields input")) input.readOnly = isLocked;
  };
  const sign = setTimeout(() => showMessage("Waiting for the ledger, which another program is writing to…"), SLOW_MS);
  lock(true);
  await work().catch(showError);
  clearTimeout(sign);
  showMessage("");
  lock(false);
};

watchResults();
on("click", "#accept", once(() => accept(false)));
on("click", "#force", once(() => accept(true)));
on("click", "#set-aside", once(setAside));
on("click", "#undo", once(undo));
on("click", "#regroup", once(regroup));
on("input", ".invoice", () => ($("#force").hidden = true));
on("keydown", "#docparse", (root, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) once(() => accept(false))(root, event);
});
on("click", "#skip", () => mayDiscardEdits() && open(following()).catch(showError));
on("change", "#waiting", (list) => {
  if (mayDiscardEdits()) open([list.value, ...following()]).catch(showError);
  else list.value = current;
});
on("fields", "#result", () => {
  if ($(".mark")) reveal($(".mark")); // of several invoices in a file, this one
  $(".by-hand")?.setAttribute("open", "");
  ($("[data-field][data-status=review] input") ?? $(".values input")).focus();
});
open([]).catch(showError);
