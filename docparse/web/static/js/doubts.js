// Steps through the warnings and the doubtful words, and marks each on its page and in the text.
import { $, $$, on, reveal, revealPanes } from "./dom.js";
import { goToBlock } from "./linking.js";
import { showError } from "./messages.js";
import { loadBoxes } from "./pages.js";
import { figureOf } from "./place.js";
import { shown } from "./result.js";
import { markRow, rowAround } from "./rows.js";
import { text } from "./server.js";

let spots = null; // as jobs/doubts.py gives them, once they are asked for
let current = null;

function mark() {
  for (const element of $$(".current")) element.classList.remove("current");
  if (!current) return;
  for (const element of $$(`[data-spot="${current.id}"], [data-warning="${current.warning}"]`)) {
    element.classList.add("current");
  }
}

// `choose` is given all spots, and returns one.
async function goToSpot(choose) {
  spots ??= JSON.parse(await text(`${shown.url}/doubts`, { signal: shown.signal }));
  const spot = (current = choose(spots));
  $("#doubts output").value = `${spots.indexOf(spot) + 1} of ${spots.length}`;
  revealPanes($("#doubts"));
  if (spot.section !== null) await goToBlock(spot.section, spot.block);
  if (figureOf(spot.page)) await loadBoxes(figureOf(spot.page));
  if (spot !== current) return;
  mark();
  for (const element of $$(".current")) reveal(element);
  showRow();
}

// A spot that lies within one row of a table leads to that row.
function showRow() {
  const [outline, table] = [$(".spot.current"), $("#sections .selected table")];
  const row = outline && table && rowAround(table, outline);
  if (!row) return;
  markRow(row, outline.closest("figure"));
  reveal($("mark.current", row) ?? row);
}

function step(direction) {
  const from = (all) => (current ? all.indexOf(current) : -Number(direction > 0));
  return goToSpot((all) => all.at((from(all) + direction) % all.length));
}

// Each press goes to the warning's next spot.
function show(warning) {
  return goToSpot((all) => {
    const own = all.filter((spot) => spot.warning === warning);
    return own[(own.indexOf(current) + 1) % own.length];
  });
}

export function watchDoubts() {
  on("shown", "#result", () => (spots = current = null));
  on("loaded", "#result", mark);
  on("click", "#doubts .pager button", (button) => step(Number(button.value)).catch(showError));
  on("click", "[data-show]", (button) => show(Number(button.parentElement.dataset.warning)).catch(showError));
}
