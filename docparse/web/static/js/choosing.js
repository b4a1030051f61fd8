// Which file is chosen. The last choice wins, however it was made.
import { $, $$, emit, on } from "./dom.js";
import { showError, toast } from "./messages.js";
import { request } from "./server.js";

export const chosen = { file: null };
let loading = new AbortController();

function choose(file, isExample = false) {
  loading.abort();
  // What a run has used was for that file. What was typed since is meant for this one.
  for (const input of $$("[data-per-file][data-used]")) input.value = "";
  chosen.file = file;
  $("#upload").classList.add("chosen");
  $("#file-name").textContent = file.name;
  const [unit, size] = file.size < 1024 ** 2 ? ["KB", 1024] : ["MB", 1024 ** 2];
  $("#file-size").textContent = `${(file.size / size).toFixed(1)} ${unit}`;
  emit("chosen", { isExample });
}

async function chooseExample({ dataset: { example } }, event) {
  if (event.detail > 1) return;
  loading.abort();
  const { signal } = (loading = new AbortController());
  const { blob } = await request(`page/examples/${example}`, { signal });
  choose(new File([blob], example), true);
}

function take(files, event) {
  if (!files.length) return;
  event.preventDefault();
  choose(files[0]);
  if (files.length > 1) {
    toast(`The page takes one file at a time, so of ${files.length} it took ${files[0].name}.`, "warning");
  }
}

// The page range, the password and the like are emptied when another file is chosen.
export function noteOptionsUsed() {
  for (const input of $$("[data-per-file]")) input.dataset.used = "";
}

export function watchChoices() {
  on("input", "[data-per-file]", (input) => delete input.dataset.used);
  on("change", "#file", (input) => {
    if (input.files.length) choose(input.files[0]);
    input.value = ""; // so that the same file, perhaps saved anew, can be chosen again
  });
  on("click", "#welcome", () => $("#file").click());
  on("click", "[data-example]", (button, event) => chooseExample(button, event).catch(showError));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => take(event.dataTransfer.files, event));
  document.addEventListener("paste", (event) => {
    // Cells copied from a spreadsheet come as a picture too.
    if (!event.clipboardData.types.includes("text/plain")) take(event.clipboardData.files, event);
  });
  on("dragstart", "img", (_, event) => event.preventDefault()); // or it would be dropped as a new file
}
