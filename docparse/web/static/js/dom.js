// Results come and go, so listeners are on the page's root, and elements are looked up each time.

export const $ = (selector, within = document.getElementById("docparse")) =>
  within.querySelector(selector);

export const $$ = (selector, within = document.getElementById("docparse")) => [
  ...within.querySelectorAll(selector),
];

export function on(type, selector, handle) {
  const listener = (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  };
  // Scrolling does not bubble.
  document.getElementById("docparse").addEventListener(type, listener, type === "scroll");
}

export function announce(type, detail) {
  $("#result").dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
}

// Scrolls `element`'s pane, and only that, to bring it to the top or at least into view.
export function reveal(element, toTop = false) {
  const pane = element.closest(".scroll");
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (toTop) pane.scrollTop += inner.top - outer.top - 6;
  else if (inner.top < outer.top || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - Math.max(30, (outer.height - inner.height) / 3);
  }
  if (!toTop && (inner.left < outer.left || inner.right > outer.right)) {
    pane.scrollLeft += inner.left - outer.left - Math.max(10, (outer.width - inner.width) / 2);
  }
}

// The first of `elements` that reaches below the upper part of their pane; at its end, the last.
export function uppermost(elements, pane) {
  const shown = elements.filter((element) => element.offsetParent);
  if (pane.scrollTop < 1) return shown[0];
  if (pane.scrollTop + pane.clientHeight > pane.scrollHeight - 2) return shown.at(-1);
  const line = pane.getBoundingClientRect().top + pane.clientHeight / 4;
  return shown.find((element) => element.getBoundingClientRect().bottom > line);
}
