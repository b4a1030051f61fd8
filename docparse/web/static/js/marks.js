// Where each value stands on its page, while the Fields tab is open.
import { $, $$, emit, on, reveal } from "./dom.js";

export function drawMarks() {
  for (const old of $$("#pages .mark")) old.remove();
  for (const input of $$("#fields [data-place]")) {
    const mark = Object.assign(document.createElement("div"), { className: "mark", input });
    mark.style.cssText = input.dataset.place;
    mark.title = input.ariaLabel;
    input.mark = mark;
    $(`#pages [data-page="${input.dataset.page}"] .paper`).append(mark);
  }
}

export function watchMarks() {
  on("focusin", "#fields input", (input) => {
    for (const old of $$(".mark.selected")) old.classList.remove("selected");
    if (input.mark) {
      input.mark.classList.add("selected");
      reveal(input.mark);
      emit("turned", input.dataset.page);
    } else if (input.dataset.printed) {
      const note = $(".note", input.closest("[data-field], [data-row]"));
      note.textContent ||= `In ${input.dataset.printed}`;
    }
  });
  on("click", ".mark", (mark) => mark.input.focus());
}
