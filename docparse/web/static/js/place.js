// Where the visitor is in a result. The pager, the list of sheets, each tab and a reload go by it.
import { $, $$ } from "./dom.js";
import { remember } from "./memory.js";
import { shown } from "./result.js";
import { view } from "./sections.js";

// `page` is null in a file without pages, and `block` at the top of the section.
export const place = { section: 0, page: null, block: null };

export const figureOf = (page) => $(`#pages figure[data-page="${page}"]`);
export const sectionOf = (number) => $(`#sections > [data-section="${number}"]`);
export const blockIn = (holder, index) => $(`[data-block="${index}"]`, holder);

export function notePlace(section, block = null) {
  place.section = Number(section);
  place.page = Number(sectionOf(section).dataset.page) || null;
  place.block = block === null ? null : Number(block);
  if ($("#go-to") && place.page) $("#go-to").value = place.page;
  const sheet = $$("#sheet option").findLast((option) => option.value <= place.section);
  if (sheet) sheet.selected = true;
  remember("place", { ...place, url: shown.url, tab: view() });
}
