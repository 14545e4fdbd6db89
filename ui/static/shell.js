// Runs in Streamlit's page before Streamlit does: see shell.py.

// Unless told where the server is, a deep link first tries /line/_stcore/…, and logs a 404.
window.__streamlit = { BACKEND_BASE_URL: new URL(".", location).href, ...window.__streamlit };

// Streamlit adds an entry to the history for each change of the query. Back would then lead to
// the bare address that a lesson has for a moment on arrival, instead of to the previous lesson.
history.pushState = function (state, title, address) {
  const samePage = new URL(address, location).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(this, state, title, address);
};
