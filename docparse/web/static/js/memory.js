// What a tab remembers over a reload: its result, its run and its place. A browser may refuse.

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`docparse-${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    sessionStorage.setItem(`docparse-${key}`, JSON.stringify(value));
  } catch {
    // A reload then starts afresh.
  }
}

// A duplicated tab gets the memory of one that is still open, so it lacks the mark of leaving.
export const isCopy = !recall("left");
remember("left", false);
window.addEventListener("pagehide", () => remember("left", true));
window.addEventListener("pageshow", () => remember("left", false));
