// Getting going again after a lost connection, or a script of Streamlit's that did not load.

const STATE = "data-test-connection-state";
let connectedBefore = false;

new MutationObserver(([{ target }]) => {
  if (/** @type {Element} */ (target).getAttribute(STATE) !== "CONNECTED") return;
  if (connectedBefore) runAgain();
  connectedBefore = true;
}).observe(document.body, { attributeFilter: [STATE], subtree: true });

/**
 * The server may have a new session for us, which ignores every control until it has drawn the
 * page. Streamlit does not always ask it to; it does after Back, unless there is an anchor.
 */
function runAgain() {
  history.replaceState(history.state, "", location.pathname + location.search);
  dispatchEvent(new PopStateEvent("popstate"));
  dispatchEvent(new Event("sw-reconnected"));
}

/** Only while there is nothing on the page to lose, and never twice in a row. */
function reload() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival.type !== "reload" && !document.querySelector(".sw-player")) location.reload();
}

// Streamlit tries each of its scripts once. Ours are tried again by component.js.
addEventListener("vite:preloadError", reload);
document.querySelector('script[type="module"][src]')?.addEventListener("error", reload);
