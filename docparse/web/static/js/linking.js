// Keeps the two panes in step: by the pager, by scrolling, and by a click on a box or on text.
import { $, $$, isInSight, on, reveal, uppermost } from "./dom.js";
import { recall } from "./memory.js";
import { loadBoxes } from "./pages.js";
import { blockIn, figureOf, notePlace, place, sectionOf } from "./place.js";
import { shown } from "./result.js";
import { clearRow, markRow, pointOn, rowAt } from "./rows.js";
import { fitTables, loadSection, openTab, revealSection, view } from "./sections.js";

const TABS_WITH_BLOCKS = ["rendered", "json"];
let selected = null; // a block's index
let leader = null; // the pane that the visitor is scrolling; the other follows it

function mark() {
  for (const element of $$(".selected[data-block]")) element.classList.remove("selected");
  for (const element of $$(`[data-block="${selected}"]`)) element.classList.add("selected");
}

function select(index) {
  [selected, leader] = [index === null ? null : Number(index), null];
  clearRow();
  mark();
}

function revealPage() {
  if (figureOf(place.page)) reveal(figureOf(place.page), true);
}

function goToSection(number) {
  leader = null;
  notePlace(number);
  revealSection(number);
  revealPage();
}

function goToPage(number, step = 1) {
  const starts = $$("#sections > [data-page]").filter(
    (section) => section.previousElementSibling.dataset.page !== section.dataset.page,
  );
  const target =
    step > 0
      ? (starts.find((section) => section.dataset.page >= number) ?? starts.at(-1))
      : (starts.findLast((section) => section.dataset.page <= number) ?? starts[0]);
  if (target) goToSection(target.dataset.section);
}

async function showBox(index) {
  const { page } = place;
  if (!figureOf(page)) return;
  await loadBoxes(figureOf(page));
  if (page === place.page) reveal(blockIn(figureOf(page), index) ?? figureOf(page));
}

// With a `point` on the page, a table's row at that point is marked too.
async function showText(index, section, point) {
  if (!blockIn(section, index) && !TABS_WITH_BLOCKS.includes(view())) openTab("rendered");
  await loadSection(section);
  const block = blockIn(section, index);
  if (selected !== index || !block) return;
  const row = point && rowAt(block, point);
  if (row) markRow(row, figureOf(place.page));
  reveal(row || block);
}

// Shows a block in both panes, or the top of its section, on the Markdown tab or on `tab`.
export async function goToBlock(section, index = null, tab = "rendered") {
  openTab(tab);
  if (section !== place.section || index === null) goToSection(section);
  select(index);
  if (index === null) return;
  notePlace(section, index);
  await loadSection(sectionOf(section));
  await Promise.all([showText(index, sectionOf(section)), showBox(index)]);
}

// Brings the text back to the place, after its heights have changed.
async function returnToPlace() {
  const { section, block } = place;
  leader = null;
  notePlace(section, block);
  revealSection(section);
  if (block === null || !TABS_WITH_BLOCKS.includes(view())) return;
  await loadSection(sectionOf(section));
  const element = block === place.block && blockIn(sectionOf(section), block);
  if (element) reveal(element);
}

function takePlace() {
  const before = recall("place");
  select(null);
  notePlace(0);
  if (before?.url === shown.url) {
    notePlace(before.section, before.block);
    openTab(before.tab);
    revealPage();
    void returnToPlace();
  }
  // Another width gives every page and section another height, as when a phone is turned.
  let width = $(".reader").clientWidth;
  const observer = new ResizeObserver(([{ target }]) => {
    if (target.clientWidth === width) return;
    width = target.clientWidth;
    fitTables(target);
    revealPage();
    void returnToPlace();
  });
  observer.observe($(".reader"));
  shown.signal.addEventListener("abort", () => observer.disconnect());
}

function selectText(block, event) {
  select(block.dataset.block);
  notePlace(block.closest("section").dataset.section, selected);
  const row = event?.target.closest("tr[data-place]");
  if (row && figureOf(place.page)) reveal(markRow(row, figureOf(place.page)));
  else void showBox(selected);
}

function selectBox(box, event) {
  select(box.dataset.block);
  notePlace(box.closest("figure").dataset.section, selected);
  void showText(selected, sectionOf(box.dataset.home), pointOn(box, event));
}

function follow(pane) {
  if (pane !== leader) return;
  const current = uppermost($$(":scope > [data-section]", pane), pane);
  if (!current) return;
  const hasTurned = Number(current.dataset.page) !== place.page;
  if (pane.id === "pages") {
    if (hasTurned) notePlace(current.dataset.section);
    if (hasTurned) revealSection(place.section);
    return;
  }
  notePlace(current.dataset.section, uppermost($$("[data-block]", current), pane)?.dataset.block);
  if (hasTurned) revealPage();
  if (place.block !== null) void showBox(place.block);
}

// Goes on from the selected block if that is in sight, and else from the place.
async function stepBlock(step) {
  await loadSection(sectionOf(place.section));
  const blocks = $$("#sections [data-block]");
  const at = blocks.findLastIndex((block) => block.matches(".selected") && isInSight(block));
  const next = at < 0 ? blocks.find(isInSight) : blocks[at + step];
  if (!next) return;
  reveal(next);
  selectText(next);
}

function takeKey({ key, target, ctrlKey, metaKey, altKey }) {
  const step = { j: 1, k: -1 }[key];
  const isTyping = target.matches(":read-write, select");
  if (step && !(isTyping || ctrlKey || metaKey || altKey) && $("#sections")?.offsetParent) void stepBlock(step);
}

export function watchLinks() {
  on("shown", "#result", takePlace);
  on("turned", "#result", (_, { detail }) => notePlace(figureOf(detail).dataset.section));
  on("loaded", "#result", mark);
  on("tab", "#result", returnToPlace);
  for (const type of ["wheel", "pointerdown", "touchmove", "keydown"]) {
    on(type, "#pages, #sections", (pane) => (leader = pane));
  }
  on("scroll", "#pages, #sections", follow);
  document.addEventListener("keydown", takeKey);
  on("click", "[data-step]", ({ dataset }) => goToPage(place.page + Number(dataset.step), dataset.step));
  on("change", "#go-to", (input) => goToPage(Number.parseInt(input.value, 10) || place.page));
  on("keyup", "#go-to", (_, { key }) => key === "Enter" && $("#sections").focus({ preventScroll: true }));
  on("change", "#sheet", (list) => goToSection(list.value));
  on("click", "#sections [data-block]", selectText);
  on("click", ".box", selectBox);
  on("click", "[data-go]", ({ dataset }) => {
    $(".panes").scrollIntoView({ block: "nearest" });
    void goToBlock(Number(dataset.go), null, ["tables", "form", "fields"].includes(view()) ? "rendered" : view());
  });
}
