// What the page says: under the controls, or in a toast that is in sight wherever one has scrolled.
import { $, on } from "./dom.js";

const GOOD_NEWS_MS = 2500;
let timer;

export function showMessage(words, kind = "") {
  Object.assign($("#message"), { textContent: words, hidden: !words, className: `message ${kind}` });
}

export function showProgress(name, { label, done, total }) {
  $("#working").hidden = false;
  const words = `${name}: ${label}…`;
  if ($("#working p").textContent !== words) $("#working p").textContent = words;
  if (total) Object.assign($("#working progress"), { max: total, value: done });
  else $("#working progress").removeAttribute("value");
}

export function toast(words, kind = "") {
  clearTimeout(timer);
  Object.assign($("#toast"), { hidden: !words, className: `message ${kind}` });
  $("#toast span").textContent = words;
  $("#toast [data-again]").hidden = true;
  if (!kind) timer = setTimeout(() => ($("#toast").hidden = true), GOOD_NEWS_MS);
}

export function showError(failure) {
  if (failure.name === "AbortError") return;
  toast(failure.message, "error");
  $("#toast [data-again]").hidden = failure.status !== 410;
}

export function watchToast() {
  on("click", "#toast button", () => toast(""));
}
