// The address, and moving between lessons. Runs in Streamlit's page before it does: see patches.py.

// Unless told where the server is, a deep link first tries /line/_stcore/…, and logs a 404.
window.__streamlit = { BACKEND_BASE_URL: new URL(".", location.href).href, ...window.__streamlit };

let lessonPath = location.pathname;

// Streamlit adds an entry to the history for each change of the query. Back would then lead to
// the bare address that a lesson has for a moment on arrival, instead of to the previous lesson.
// Writing the address ourselves would leave Streamlit with an old one, for a restart to reopen.
history.pushState = function (state, title, address) {
  const samePage = new URL(address ?? "", location.href).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(this, state, title, address);
  startAtTop();
};
addEventListener("popstate", startAtTop);

/** Every lesson is drawn in the same scrolling element, which keeps its place and its focus. */
function startAtTop() {
  if (location.pathname === lessonPath) return;
  lessonPath = location.pathname;
  const main = /** @type {HTMLElement | null} */ (document.querySelector('[data-testid="stMain"]'));
  main?.scrollTo(0, 0);
  if (document.activeElement?.matches('[data-testid="stMain"] a')) {
    main?.focus({ preventScroll: true });
  }
}

// In a narrow window the menu covers the lesson. Streamlit closes it only in a browser that calls
// itself a phone's; by the next task it has done so, if it is going to.
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest('[data-testid="stSidebarNavLink"]'))) return;
  setTimeout(() => {
    const close = '[data-testid="stSidebarCollapseButton"] [aria-expanded="true"]';
    /** @type {HTMLElement | null} */ (document.querySelector(close))?.click();
  });
});
