// One row of a table or a form, marked in the text and on the page.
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

// Where a box was clicked, in percent of its page's width and height, however the page is turned.
export function pointOn(box, { offsetX, offsetY }) {
  const { offsetWidth, offsetHeight } = box.parentElement;
  return [(100 * (box.offsetLeft + offsetX)) / offsetWidth, (100 * (box.offsetTop + offsetY)) / offsetHeight];
}

// An outline's left, top, width and height, in percent of its page.
const sidesOf = ({ style }) => [style.left, style.top, style.width, style.height].map(Number.parseFloat);

// The row nearest to that point. On a sideways page, rows stand side by side.
export function rowAt(table, [x, y]) {
  const distance = (row) => {
    const [left, top, width, height] = sidesOf(boxOf(row));
    return Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
  };
  return $$("tr[data-place]", table).toSorted((one, other) => distance(one) - distance(other))[0];
}

// The row at an outline's centre, unless the outline is the larger of the two.
export function rowAround(table, outline) {
  const [left, top, width, height] = sidesOf(outline);
  const row = rowAt(table, [left + width / 2, top + height / 2]);
  const [, , rowWidth, rowHeight] = row ? sidesOf(boxOf(row)) : [];
  return width * height < rowWidth * rowHeight ? row : null;
}
