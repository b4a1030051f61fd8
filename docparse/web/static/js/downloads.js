// Downloads and copies. They are fetched here, so that a failure is said and not saved as a file.
import { $, on } from "./dom.js";
import { showError, toast } from "./messages.js";
import { view } from "./sections.js";
import { sendAgain, shown } from "./result.js";
import { request, text } from "./server.js";

const WHOLE = { json: "document.json", text: "document.txt", tables: "tables.tsv", form: "form.tsv" };
const SAVING_MS = 60_000; // how long the browser has to read a download from memory

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

export async function whileBusy(control, work) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = true;
  await work().catch(showError);
  control.ariaBusy = false;
}

// Rows go on the clipboard as HTML too; jobs/clipboard.py says why.
async function copy(url) {
  const urls = { "text/plain": url, ...(url.includes(".tsv") && { "text/html": url.replace(".tsv", ".html") }) };
  const load = async ([type, from]) => [type, await text(from)];
  const forms = await Promise.all(Object.entries(urls).map(load));
  try {
    const blobs = forms.map(([type, content]) => [type, new Blob([content], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  } catch {
    // Only a secure page has that, and a server on the local network is none.
    const fill = (event) => {
      for (const [type, content] of forms) event.clipboardData.setData(type, content);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!isCopied) throw new Error("The browser refused to copy; download it instead.");
  }
  toast("Copied.");
}

export function watchDownloads() {
  const named = (control) => control.download || $(".result").dataset.stem + control.dataset.ending;
  on("click", "a.download", (link, event) => {
    event.preventDefault();
    void whileBusy(link, async () => save((await request(link.href)).blob, named(link)));
  });
  on("click", "[data-from-file]", (button) =>
    whileBusy(button, async () => save((await sendAgain(button.dataset.fromFile)).blob, named(button))),
  );
  on("click", "[data-copy]", (button) => whileBusy(button, () => copy(button.dataset.copy)));
  on("click", "#copy-all", (button) =>
    whileBusy(button, () => copy(`${shown.url}/${WHOLE[view()] ?? "document.md"}`)),
  );
}
