// Runs in Streamlit's page before Streamlit does: see patches.py.

// Unless told where the server is, a deep link first tries /line/_stcore/…, and logs a 404.
window.__streamlit = { BACKEND_BASE_URL: new URL(".", location.href).href, ...window.__streamlit };

// Streamlit adds an entry to the history for each change of the query. Back would then lead to
// the bare address that a lesson has for a moment on arrival, instead of to the previous lesson.
// Writing the address ourselves would leave Streamlit with an old one, for a restart to reopen.
history.pushState = function (state, title, address) {
  const samePage = new URL(address ?? "", location.href).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(this, state, title, address);
};
