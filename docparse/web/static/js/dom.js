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

export function emit(type, detail) {
  $("#result").dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
}

// Scrolls the pane of an element or a range, and only that, to bring it to the top or into view.
export function reveal(target, toTop = false) {
  const element = target.startContainer?.parentElement ?? target;
  const pane = element.closest(".scroll");
  const [inner, outer] = [target.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (toTop) {
    pane.scrollTop += inner.top - outer.top - 6;
    return;
  }
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    const margin = Math.max(Math.min(30, outer.height / 8), (outer.height - inner.height) / 3);
    pane.scrollTop += inner.top - outer.top - margin;
  }
  // A wide table scrolls sideways by itself. Its rows are too wide to be brought into view.
  const frame = element.matches("tr") ? null : (element.closest(".wide") ?? pane);
  const { left, right, width } = frame?.getBoundingClientRect() ?? inner;
  if (inner.left < left || inner.right > right) {
    frame.scrollLeft += inner.left - left - Math.max(10, (width - inner.width) / 2);
  }
}

// On a phone the panes are below the fold. This brings them into view, under the control in use.
export function revealPanes(control) {
  if ($(".panes").getBoundingClientRect().bottom > window.innerHeight) control.scrollIntoView();
}

// Whether more than the edge of an element shows in its pane.
export function isInSight(element) {
  const [inner, outer] = [element, element.closest(".scroll")].map((each) => each.getBoundingClientRect());
  return inner.bottom > outer.top + 12 && inner.top < outer.bottom;
}

// The first of `elements` that reaches below the upper part of their pane; at its end, the last.
export function uppermost(elements, pane) {
  const shown = elements.filter((element) => element.offsetParent);
  if (pane.scrollTop < 1) return shown[0];
  if (pane.scrollTop + pane.clientHeight > pane.scrollHeight - 2) return shown.at(-1);
  const line = pane.getBoundingClientRect().top + pane.clientHeight / 4;
  return shown.find((element) => element.getBoundingClientRect().bottom > line);
}
