// Streamlit calls this as it loads, and so shows a blank page before Chrome 122, Firefox 131 and
// Safari 18.4. Nothing else in it is nearly so new.

const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
iterators.toArray ??= function () {
  return [...this];
};
