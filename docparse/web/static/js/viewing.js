// All that a result on show can do, on the main page and in `docparse review`.
import { watchDownloads } from "./downloads.js";
import { watchFields } from "./fields.js";
import { watchFinding } from "./finding.js";
import { watchLinks } from "./linking.js";
import { watchToast } from "./messages.js";
import { watchPages } from "./pages.js";
import { watchParts } from "./parts.js";

export function watchResults() {
  watchToast();
  watchPages();
  watchParts();
  watchLinks();
  watchFinding();
  watchDownloads();
  watchFields();
}
