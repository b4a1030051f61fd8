// The right pane: its tabs, and the parts of the result, loaded as they come near.
import { $, $$, announce, on, reveal, uppermost } from "./dom.js";
import { complain } from "./messages.js";
import { shown } from "./result.js";
import { pause, text } from "./server.js";

const PASSING_MS = 80;
let observer;

export const view = () => $(".reader").dataset.view;

export function loadPart(section) {
  const wanted = view();
  const load = async () => {
    const url = `${shown.url}/parts/${section.dataset.part}/${wanted}`;
    const html = await text(url, { signal: shown.signal });
    if (section.view === wanted) fill(section, html);
  };
  if (section.view !== wanted) {
    section.view = wanted;
    section.loaded = load().catch((failure) => {
      section.view = null;
      complain(failure);
    });
  }
  return section.loaded;
}

// What is in sight stays where it is, also when a part above it gets its true height.
function fill(section, html) {
  const pane = $("#parts");
  const before = section.getBoundingClientRect().bottom;
  const isAbove = before < pane.getBoundingClientRect().top + pane.clientHeight / 3;
  $(".content", section).innerHTML = html;
  if (isAbove && pane.scrollTop) pane.scrollTop += section.getBoundingClientRect().bottom - before;
  announce("loaded");
}

function observe() {
  const pane = $("#parts");
  const notice = async (entries) => {
    for (const { target, isIntersecting } of entries) target.isNear = isIntersecting;
    if (pane.scrollTop) await pause(PASSING_MS);
    for (const { target } of entries) if (target.isNear && target.offsetParent) void loadPart(target);
  };
  observer?.disconnect();
  observer = new IntersectionObserver(notice, { root: pane, rootMargin: "100% 0px" });
  for (const section of $$("#parts > section")) observer.observe(section);
}

// The first part from `section` on that this tab shows, brought to the top.
export function revealPart(section) {
  const shownOnes = $$("#parts > section").filter((each) => each.offsetParent);
  const target = shownOnes.find((each) => Number(each.dataset.part) >= Number(section.dataset.part));
  if (target) reveal(target, true);
}

export function openTab(name) {
  if (name === view()) return;
  const section = uppermost($$("#parts > section"), $("#parts"));
  for (const tab of $$("[role=tab]")) {
    tab.ariaSelected = tab.dataset.tab === name;
    tab.tabIndex = tab.dataset.tab === name ? 0 : -1;
  }
  $(".reader").dataset.view = name;
  for (const each of $$("#parts > section")) {
    each.view = null;
    $(".content", each).replaceChildren();
  }
  if (section?.dataset.part > 0) revealPart(section);
  else $("#parts").scrollTop = 0;
  observe();
  announce("tab", name);
}

export function watchParts() {
  on("shown", "#result", observe);
  on("click", "[role=tab]", (tab) => openTab(tab.dataset.tab));
  on("keydown", "[role=tab]", (tab, { key }) => {
    const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[key];
    next?.focus();
    next?.click();
  });
}
