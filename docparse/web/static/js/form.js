// The Form tab: a field's row leads to its blank on the page, and the blank to its row.
import { $, on, reveal } from "./dom.js";
import { figureOf, notePlace, place, sectionOf } from "./place.js";
import { markRow } from "./rows.js";
import { loadSection } from "./sections.js";

function showBlank(row) {
  notePlace(row.closest("section").dataset.section);
  if (figureOf(place.page)) reveal(markRow(row, figureOf(place.page)));
}

async function showRow(blank) {
  const figure = blank.closest("figure");
  const section = sectionOf(figure.dataset.section);
  notePlace(figure.dataset.section);
  await loadSection(section);
  const row = $(`tr[data-blank="${blank.dataset.blank}"]`, section);
  if (!row) return;
  markRow(row, figure);
  reveal(row);
}

export function watchForm() {
  on("click", "tr[data-blank]", showBlank);
  on("click", ".blank", showRow);
}
