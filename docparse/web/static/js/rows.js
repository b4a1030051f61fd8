// One row of a table, marked in the text and on the page.
import { $, $$ } from "./dom.js";

function boxOf(row) {
  const box = Object.assign(document.createElement("div"), { className: "row-box" });
  box.style.cssText = row.dataset.place;
  return box;
}

export function clearRow() {
  $(".row-box")?.remove();
  $("tr.chosen")?.classList.remove("chosen");
}

export function markRow(row, figure) {
  clearRow();
  row.classList.add("chosen");
  return $(".paper", figure).appendChild(boxOf(row));
}

// `height` is in percent of the page, from its top.
export function rowAt(table, height) {
  const distance = (row) => {
    const { style } = boxOf(row);
    return Math.abs(Number.parseFloat(style.top) + Number.parseFloat(style.height) / 2 - height);
  };
  return $$("tr[data-place]", table).toSorted((one, other) => distance(one) - distance(other))[0];
}
