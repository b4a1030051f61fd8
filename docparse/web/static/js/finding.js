// The Find box. The server counts the matches, since most of a long result is not loaded.
import { $, $$, on, reveal, revealPanes } from "./dom.js";
import { goToBlock } from "./linking.js";
import { showError } from "./messages.js";
import { blockIn, place, sectionOf } from "./place.js";
import { shown } from "./result.js";
import { view } from "./sections.js";
import { text } from "./server.js";

const APART = "td, th, p, pre, blockquote, h1, h2, h3, h4, h5, h6, br"; // each begins a new word
let search = null; // {words, tab, pattern, found: [[section, block, count]], total, at}

// The same pattern as in jobs/finding.py.
function patternOf(words) {
  const escaped = words.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return new RegExp(escaped.replaceAll(/\s+/g, "\\s+").replaceAll(/['’]/g, "['’]"), "giu");
}

// The matches within an element. One may run over several nodes, as where a word is bold.
function rangesIn(element) {
  const judge = (node) => (node.matches?.("[data-aside]") ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, judge);
  const nodes = []; // [node, where it starts in `words`]
  let words = "";
  for (let node; (node = walker.nextNode()); ) {
    if (node.nodeType === Node.TEXT_NODE) nodes.push([node, words.length]);
    words += node.data ?? (node.matches(APART) ? " " : "");
  }
  let at = 0;
  const pointAt = (offset) => {
    while (nodes[at + 1]?.[1] <= offset) at++;
    return [nodes[at][0], offset - nodes[at][1]];
  };
  return [...words.matchAll(search.pattern)].map(({ 0: match, index }) => {
    const [[startContainer, startOffset], [endContainer, last]] = [index, index + match.length - 1].map(pointAt);
    return new StaticRange({ startContainer, startOffset, endContainer, endOffset: last + 1 });
  });
}

function paint(name, ranges) {
  if (!CSS.highlights) return;
  const highlight = new Highlight();
  for (const range of ranges) highlight.add(range);
  CSS.highlights.set(name, highlight);
}

const highlightAll = () => paint("found", search ? $$("#sections :is([data-block], .content > pre:only-child)").flatMap(rangesIn) : []);

async function begin(words, tab, direction) {
  const url = `${shown.url}/find?${new URLSearchParams({ text: words })}`;
  const all = JSON.parse(await text(url, { signal: shown.signal }));
  const found = all.filter(([, , , isTable]) => isTable || tab !== "tables");
  const sum = (some) => some.reduce((total, [, , count]) => total + count, 0);
  const passed = found.filter(([section, block]) => (section - place.section || block - (place.block ?? 0)) < 0);
  search = { words, tab, pattern: patternOf(words), found, total: sum(found), at: sum(passed) - Number(direction > 0) };
  highlightAll();
}

async function step(direction) {
  const words = $("#find input").value.trim();
  const tab = view() === "tables" ? "tables" : "rendered";
  if (!words) return;
  if (search?.words !== words || search.tab !== tab) await begin(words, tab, direction);
  const { found, total } = search;
  const at = (search.at = (search.at + direction + total) % total);
  const none = tab === "tables" ? "Not in the tables" : "Not found";
  $("#find output").value = total ? `${(at + 1).toLocaleString("en")} of ${total.toLocaleString("en")}` : none;
  if (!total) return;
  revealPanes($("#find"));
  let passed = 0;
  const [section, block, count] = found.find((each) => (passed += each[2]) > at);
  await goToBlock(section, block, tab);
  const element = search?.at === at && blockIn(sectionOf(section), block);
  const match = element && rangesIn(element)[at - passed + count];
  paint("match", match ? [match] : []);
  if (!match) return; // a formula is typeset, so its characters may not be there
  const range = new Range();
  range.setStart(match.startContainer, match.startOffset);
  range.setEnd(match.endContainer, match.endOffset);
  reveal(range);
}

function forgetSearch() {
  search = null;
  if ($("#find")) $("#find output").value = "";
  highlightAll();
  paint("match", []);
}

export function watchFinding() {
  on("keydown", "#find input", (_, { key, shiftKey }) => key === "Enter" && step(shiftKey ? -1 : 1).catch(showError));
  on("click", "#find button", (button) => step(Number(button.value)).catch(showError));
  on("input", "#find input", forgetSearch);
  on("shown", "#result", forgetSearch);
  on("loaded", "#result", highlightAll);
}
