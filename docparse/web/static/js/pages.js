// The left pane: page images and their boxes, loaded as they come near, the zoom and turning.
import { $, $$, emit, on, reveal } from "./dom.js";
import { showError } from "./messages.js";
import { figureOf, place } from "./place.js";
import { loadText, requestUntilOnline, sendAgain, shown } from "./result.js";
import { pause } from "./server.js";

const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];
const PASSING_MS = 120; // a page that scrolls by faster than this is not fetched
const boxes = new WeakMap();
let sending = null;

export function loadBoxes(figure) {
  const load = async () => {
    const html = await loadText(`sections/${figure.dataset.section}/boxes`);
    $(".paper", figure).insertAdjacentHTML("beforeend", html);
    emit("loaded");
  };
  if (!boxes.has(figure)) {
    boxes.set(figure, load().catch((failure) => boxes.delete(figure) && showError(failure)));
  }
  return boxes.get(figure);
}

async function fetchImage(figure, isWanted) {
  const path = `pages/${figure.dataset.page}`;
  const { url, signal } = shown;
  for (let sendings = 0; isWanted(); ) {
    try {
      const { status, blob } = await requestUntilOnline(`${url}/${path}`, signal);
      if (status === 200) return blob;
    } catch (failure) {
      if (failure.status !== 409) throw failure;
      if (!sending && ++sendings > 2) throw new Error("This page could not be drawn.", { cause: failure });
      await (sending ??= sendAgain(path).finally(() => (sending = null)));
    }
  }
  return null;
}

async function loadPage(figure) {
  const paper = $(".paper", figure);
  if ($("img", paper) || figure.isLoading) return;
  figure.isLoading = true;
  try {
    if (figure.previousElementSibling) await pause(PASSING_MS);
    if (!figure.isNear || !figure.isConnected) return;
    void loadBoxes(figure);
    const blob = await fetchImage(figure, () => figure.isNear);
    if (!blob) return;
    const image = Object.assign(new Image(), { alt: `Page ${figure.dataset.page}` });
    image.addEventListener("load", () => URL.revokeObjectURL(image.src));
    image.src = URL.createObjectURL(blob);
    paper.prepend(image);
  } catch (failure) {
    paper.dataset.failure = failure.message;
    if (failure.status === 410) showError(failure);
  } finally {
    figure.isLoading = false;
  }
}

function zoom(step) {
  const pane = $("#pages");
  const old = Number(pane.style.getPropertyValue("--zoom") || 1);
  const factor = step ? (ZOOMS[ZOOMS.indexOf(old) + step] ?? old) : 1;
  const x = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
  const y = pane.scrollTop / pane.scrollHeight;
  pane.style.setProperty("--zoom", factor);
  pane.scrollTo(x * pane.scrollWidth - pane.clientWidth / 2, y * pane.scrollHeight);
  $("#zoom").textContent = `${factor * 100}%`;
}

function turn() {
  const figure = figureOf(place.page);
  if (!figure) return;
  figure.dataset.turns = (Number(figure.dataset.turns ?? 0) + 1) % 4;
  figure.style.setProperty("--turns", figure.dataset.turns);
  reveal(figure, true);
}

export function watchPages() {
  on("shown", "#result", () => {
    if (!$("#pages")) return;
    const notice = (entries) => {
      for (const { target, isIntersecting } of entries) {
        target.isNear = isIntersecting;
        if (isIntersecting) void loadPage(target);
      }
    };
    const observer = new IntersectionObserver(notice, { root: $("#pages"), rootMargin: "0px 0px 100%" });
    for (const figure of $$("#pages figure")) observer.observe(figure);
    shown.signal.addEventListener("abort", () => observer.disconnect());
  });
  on("click", "#turn", turn);
  on("click", "[data-zoom]", (button) => zoom(Number(button.dataset.zoom)));
}
