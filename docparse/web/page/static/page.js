// What the page does without the server. Gradio replaces elements, so listeners are on `document`.
window.docparse = (() => {
  let chosen = null; // the visitor's last file, which the browser can read again
  let spentPath = null; // its upload, once an extraction has deleted it

  function remember({ target }) {
    if (target.matches("#upload input") && target.files.length) chosen = target.files[0];
  }

  // A file may be dropped anywhere, and takes the place of the one before it.
  async function takeDrop(event) {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    document.querySelector("#upload .icon-button-wrapper button")?.click();
    let input;
    while (!(input = document.querySelector("#upload input"))) await new Promise(requestAnimationFrame);
    const transfer = new DataTransfer();
    transfer.items.add(file);
    input.files = transfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // Uploads the file again when the server has deleted it. If that fails, the server says so.
  async function onServer(file) {
    document.querySelector("#status").scrollIntoView({ behavior: "smooth", block: "nearest" });
    if (!file || !chosen) return file;
    if (file.path !== spentPath) {
      spentPath = file.path;
      return file;
    }
    const body = new FormData();
    body.append("files", chosen);
    const response = await fetch("gradio_api/upload", { method: "POST", body }).catch(() => null);
    return response?.ok ? { ...file, path: (await response.json())[0] } : file;
  }

  function extractExample() {
    chosen = null;
    document.querySelector("#extract")?.click();
  }

  function turnTo(select, index) {
    select.selectedIndex = Math.max(0, Math.min(index, select.length - 1));
    select.closest(".viewer").querySelectorAll("figure").forEach((figure, place) => {
      figure.hidden = place !== select.selectedIndex;
    });
  }

  function sayExpired() {
    document.querySelector("#status .expired")?.removeAttribute("hidden");
  }

  document.addEventListener("change", remember, true);
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", takeDrop, true);
  document.addEventListener("change", ({ target }) => {
    if (target.matches(".pager select")) turnTo(target, target.selectedIndex);
  });
  document.addEventListener("click", async ({ target }) => {
    if (target.matches(".pager button")) {
      const select = target.parentElement.querySelector("select");
      turnTo(select, select.selectedIndex + Number(target.dataset.step));
    } else if (target.matches("a.download")) {
      if (!(await fetch(target.href, { method: "HEAD" })).ok) sayExpired();
    }
  });
  document.addEventListener("error", ({ target }) => target.matches?.(".viewer img") && sayExpired(), true);

  return { onServer, extractExample };
})();
