// All that a result on show can do, on the main page and in `docparse review`.
import { watchDoubts } from "./doubts.js";
import { watchDownloads } from "./downloads.js";
import { watchFields } from "./fields.js";
import { watchFinding } from "./finding.js";
import { watchForm } from "./form.js";
import { watchLinks } from "./linking.js";
import { watchToast } from "./messages.js";
import { watchPages } from "./pages.js";
import { watchSections } from "./sections.js";

export function watchResults() {
  watchToast();
  watchPages();
  watchSections();
  watchFields();
  watchLinks();
  watchFinding();
  watchDoubts();
  watchForm();
  watchDownloads();
}
