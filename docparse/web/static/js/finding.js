// The Find box. The server searches, since most of a long result is not loaded.
import { $, $$, on, reveal } from "./dom.js";
import { goToBlock } from "./linking.js";
import { complain } from "./messages.js";
import { shown } from "./result.js";
import { text } from "./server.js";

let search = null; // {words, found: [[part, block]], at}

const plain = (words) => words.toLowerCase().replaceAll("’", "'").replaceAll(/\s/g, " ");

function rangesIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const ranges = [];
  for (let node; (node = walker.nextNode()); ) {
    const [words, { length }] = [plain(node.data), search.words];
    for (let at = -length; (at = words.indexOf(search.words, at + length)) >= 0; ) {
      ranges.push(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + length }));
    }
  }
  return ranges;
}

function highlight() {
  CSS.highlights?.set("found", new Highlight(...(search ? rangesIn($("#parts")) : [])));
}

async function step(direction) {
  const words = plain($("#find input").value).trim().replaceAll(/ +/g, " ");
  if (!words) return;
  if (search?.words !== words) {
    const url = `${shown.url}/find?${new URLSearchParams({ text: words })}`;
    const answer = JSON.parse(await text(url, { signal: shown.signal }));
    search = { words, ...answer, at: direction > 0 ? -1 : 0 };
    highlight();
  }
  const { found, is_cut: isCut } = search;
  const at = (search.at = (search.at + direction + found.length) % found.length);
  $("#find output").value = found.length ? `${at + 1} of ${found.length}${isCut ? "+" : ""}` : "Not found";
  if (!found.length) return;
  await goToBlock(...found[at]);
  const [first] = search ? $$("#parts .selected").flatMap(rangesIn) : [];
  if (first) reveal(first.startContainer.parentElement);
}

function forgetSearch() {
  search = null;
  if ($("#find")) $("#find output").value = "";
  highlight();
}

export function watchFinding() {
  on("keydown", "#find input", (_, { key, shiftKey }) => key === "Enter" && step(shiftKey ? -1 : 1).catch(complain));
  on("click", "#find button", (button) => step(Number(button.value)).catch(complain));
  on("input", "#find input", forgetSearch);
  on("shown", "#result", forgetSearch);
  on("loaded", "#result", highlight);
}
