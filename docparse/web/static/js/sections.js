// The right pane: its tabs, and the sections of the result, loaded as they come near.
import { $, $$, emit, on, reveal } from "./dom.js";
import { showError } from "./messages.js";
import { loadText } from "./result.js";
import { pause } from "./server.js";

const PASSING_MS = 80; // a section that scrolls by faster than this is not fetched
let observer;

export const view = () => $(".reader").dataset.view;

export function loadSection(section) {
  const wanted = view();
  if (wanted === "fields") return Promise.resolve(); // that tab has no sections
  const load = async () => {
    const html = await loadText(`sections/${section.dataset.section}/${wanted}`);
    if (section.view === wanted) fill(section, html);
  };
  if (section.view !== wanted) {
    section.view = wanted;
    section.loaded = load().catch((failure) => {
      section.view = null;
      showError(failure);
    });
  }
  return section.loaded;
}

// Sets a table that is too wide in smaller type, if all of it then shows. Else it scrolls sideways.
export function fitTables(within) {
  const overflows = (frame) => frame.scrollWidth > frame.clientWidth;
  const frames = $$(".wide", within);
  for (const frame of frames) frame.classList.remove("compact");
  const tooWide = frames.filter(overflows);
  for (const frame of tooWide) frame.classList.add("compact");
  for (const frame of tooWide.filter(overflows)) frame.classList.remove("compact");
}

// What is in sight stays where it is, also when a section above it gets its true height.
function fill(section, html) {
  const pane = $("#sections");
  const before = section.getBoundingClientRect().bottom;
  const isAbove = before < pane.getBoundingClientRect().top + pane.clientHeight / 3;
  $(".content", section).innerHTML = html;
  fitTables(section);
  if (isAbove && pane.scrollTop) pane.scrollTop += section.getBoundingClientRect().bottom - before;
  emit("loaded");
}

function observe() {
  const pane = $("#sections");
  const notice = async (entries) => {
    for (const { target, isIntersecting } of entries) target.isNear = isIntersecting;
    if (pane.scrollTop) await pause(PASSING_MS);
    for (const { target } of entries) if (target.isNear && target.offsetParent) void loadSection(target);
  };
  observer?.disconnect();
  observer = new IntersectionObserver(notice, { root: pane, rootMargin: "100% 0px" });
  for (const section of $$("#sections > section")) observer.observe(section);
}

// Brings a section to the top; if this tab does not show it, the next one that it does, or the last.
export function revealSection(number) {
  const shownOnes = $$("#sections > section").filter((each) => each.offsetParent);
  const target = shownOnes.find((each) => each.dataset.section >= Number(number)) ?? shownOnes.at(-1);
  if (target === shownOnes[0]) $("#sections").scrollTop = 0;
  else reveal(target, true);
}

export function openTab(name) {
  if (name === view()) return;
  for (const tab of $$("[role=tab]")) {
    tab.ariaSelected = tab.dataset.tab === name;
    tab.tabIndex = tab.dataset.tab === name ? 0 : -1;
  }
  $(".reader").dataset.view = name;
  for (const each of $$("#sections > section")) {
    each.view = null;
    $(".content", each).replaceChildren();
  }
  observe();
  emit("tab", name);
}

export function watchSections() {
  on("shown", "#result", observe);
  on("click", "[role=tab]", (tab) => openTab(tab.dataset.tab));
  on("keydown", "[role=tab]", (tab, { key }) => {
    const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[key];
    next?.focus();
    next?.click();
  });
}
