// `docparse review`: look, correct, accept, next.
import { correction, showVerdict } from "./checks.js";
import { $, on, reveal } from "./dom.js";
import { whileBusy } from "./downloads.js";
import { mayDiscardEdits } from "./fields.js";
import { complain, say, toast } from "./messages.js";
import { openTab } from "./parts.js";
import { follow, forget, show, shown } from "./result.js";
import { pause, text } from "./server.js";
import { watchResults } from "./viewing.js";

const LOOK_AGAIN_MS = 3000;
let current = null;
let opening = new AbortController();

const short = (name) => name.replace("review/", "");
const post = async (path, sent) =>
  JSON.parse(await text(`review/${path}`, { method: "POST", body: JSON.stringify(sent) }));

// Opens the document at that place in the list, which the watcher may have changed.
async function open(place) {
  opening.abort();
  const { signal } = (opening = new AbortController());
  if (shown.url) forget(shown.url).catch(() => {}); // else it goes with the server
  show("");
  $("#force").hidden = true;
  let names;
  while (!(names = JSON.parse(await text("review", { signal }))).length) {
    $("#queue").hidden = true;
    say("Nothing waits for review.");
    await pause(LOOK_AGAIN_MS);
  }
  const name = (current = names[place] ?? names[0]);
  say("");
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
  if (!answer.verdict) return done(`Accepted ${short(current)}.`);
  form.closest("details")?.setAttribute("open", "");
  openTab("fields");
  showVerdict(form, answer.verdict);
  $("#force").hidden = !answer.can_force;
  toast("Not accepted: see what is marked.", "warning");
}

async function setAside() {
  if (!$(".invoice") || !mayDiscardEdits()) return;
  await post("set-aside", { name: current });
  done(`${short(current)} is now in withdrawn/.`);
}

function done(words) {
  toast(words);
  open($("#waiting").selectedIndex).catch(complain);
}

// A double click must not decide about the next document too.
const once = (work) => (_, event) => event.detail > 1 || event.repeat || whileBusy($("#queue"), work);

watchResults();
on("click", "#accept", once(() => accept(false)));
on("click", "#force", once(() => accept(true)));
on("click", "#set-aside", once(setAside));
on("input", ".invoice", () => ($("#force").hidden = true));
on("keydown", "#docparse", (root, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) once(() => accept(false))(root, event);
});
on("click", "#skip", () => mayDiscardEdits() && open($("#waiting").selectedIndex + 1).catch(complain));
on("change", "#waiting", (list) => {
  if (mayDiscardEdits()) open(list.selectedIndex).catch(complain);
  else list.value = current;
});
on("fields", "#result", () => {
  if ($(".mark")) reveal($(".mark")); // of several invoices in a file, this one
  $(".by-hand")?.setAttribute("open", "");
  ($("[data-field][data-status=review] input") ?? $(".values input")).focus();
});
open(0).catch(complain);
