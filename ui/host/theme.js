// Streamlit's light or dark, as an attribute that a style sheet can select: see palette.css.

function followTheme(/** @type {Element} */ app) {
  document.documentElement.dataset.theme = getComputedStyle(app).colorScheme;
}

// A change of theme changes the class of the app's element, once there is one.
new MutationObserver((_, searching) => {
  const app = document.querySelector('[data-testid="stApp"]');
  if (!app) return;
  searching.disconnect();
  followTheme(app);
  new MutationObserver(() => followTheme(app)).observe(app, { attributeFilter: ["class"] });
}).observe(document.body, { childList: true, subtree: true });
