// The address of this tab's run, so that a reload finds it. A browser may refuse to store it.

const KEY = "docparse-run";

export const remembered = {
  get() {
    try {
      return JSON.parse(sessionStorage.getItem(KEY));
    } catch {
      return null;
    }
  },
  set(run) {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(run));
    } catch {
      // A reload then starts afresh.
    }
  },
};
