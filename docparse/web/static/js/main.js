// The main page. Gradio calls `start` once it has put the page's HTML in place.
import { watchChoices } from "./choosing.js";
import { $ } from "./dom.js";
import { watchRuns } from "./running.js";
import { watchResults } from "./viewing.js";

export function start() {
  watchResults();
  watchChoices();
  watchRuns();
  $("#controls").inert = false;
}
