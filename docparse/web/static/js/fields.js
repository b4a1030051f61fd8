// The Fields tab: loading it, editing it and downloading what it holds.
import { check, correction, isEdited, showVerdict } from "./checks.js";
import { $, $$, emit, on } from "./dom.js";
import { save, whileBusy } from "./downloads.js";
import { drawMarks, watchMarks } from "./marks.js";
import { showError } from "./messages.js";
import { requestUntilOnline, shown } from "./result.js";
import { request } from "./server.js";

let isUnsaved = false;
let loading = new AbortController();

export const mayDiscardEdits = () => !isUnsaved || confirm("Discard your corrections of the fields?");

async function load() {
  const pane = $("#fields");
  const url = new URL(pane.dataset.url ?? `${shown.url}/fields`, document.baseURI);
  for (const input of $$(".reading [name]")) url.searchParams.set(input.name, input.value.trim());
  if (!$("form", pane)) pane.textContent = "Reading the fields…";
  loading.abort();
  loading = new AbortController();
  const { blob } = await requestUntilOnline(url, AbortSignal.any([loading.signal, shown.signal]));
  const html = await blob.text();
  const [before, reading, focused] = [$$(".invoice"), $(".reading"), document.activeElement];
  pane.innerHTML = html;
  if (reading) $(".reading").replaceWith(reading);
  if (reading?.contains(focused)) focused.focus();
  for (const [index, form] of $$(".invoice").entries()) {
    showVerdict(form, JSON.parse(form.dataset.verdict));
    if (before[index]?.dataset.edited) carryOver(before[index], form);
  }
  drawMarks();
  if (!reading) emit("fields");
}

// Another date order or currency reads the document again; what was typed or ticked stays.
function carryOver(old, form) {
  for (const input of $$(".values input", old).filter(isEdited)) {
    $(`.values [name=${input.name}]`, form).value = input.value;
  }
  for (const list of $$("[data-list][data-edited]", old)) {
    $(`[data-list=${list.dataset.list}]`, form).replaceWith(list);
  }
  form.elements.confirmed.checked = old.elements.confirmed.checked;
  form.dataset.edited = true;
  form.closest("details")?.setAttribute("open", "");
  check(form).catch(showError);
}

function noteEdit(element) {
  isUnsaved = true;
  for (const holder of [element.closest("[data-list]"), element.closest(".invoice")]) {
    if (holder) holder.dataset.edited = true;
  }
}

function removeRow(button) {
  const [form, list] = [button.form, button.closest("[data-list]")];
  noteEdit(button);
  for (const input of $$("input", button.closest("[data-row]"))) input.mark?.remove();
  button.closest("[data-row]").remove();
  $("[data-add]", list).focus();
  check(form).catch(showError);
}

function addRow(button) {
  const list = button.closest("[data-list]");
  $("table", list).append($("template", list).content.cloneNode(true));
  $("[data-row]:last-child input", list).focus();
}

async function download(form) {
  const { name, stem } = $(".result").dataset;
  const body = JSON.stringify({ name, invoices: $$(".invoice").map(correction) });
  const { blob } = await request(`page/fields.${form}`, { method: "POST", body });
  save(blob, `${stem}-fields.${form}`);
  isUnsaved &&= Boolean($("#accept")); // in a review, only accepting saves them
}

export function watchFields() {
  watchMarks();
  for (const type of ["shown", "cleared"]) on(type, "#result", () => (isUnsaved = false));
  on("tab", "#result", (_, { detail }) => detail === "fields" && !$(".invoice") && load().catch(showError));
  on("change", ".reading", () => load().catch(showError));
  on("submit", ".reading, .invoice", (_, event) => event.preventDefault());
  on("input", ".invoice input", noteEdit);
  on("change", ".invoice", (form) => check(form).catch(showError));
  on("click", "[data-remove]", removeRow);
  on("click", "[data-add]", addRow);
  on("click", "[data-export]", (button) => whileBusy(button, () => download(button.dataset.export)));
  window.addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}
