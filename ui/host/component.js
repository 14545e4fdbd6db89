// Streamlit sends this text again with every scene, so it only fetches the real thing.

const from = (/** @type {string} */ name) => new URL(`$FOLDER/${name}`, document.baseURI).href;
const script = Object.assign(document.createElement("script"), { src: from("plotly.min.js") });
const plotly =
  window.Plotly ?? new Promise((onload) => document.head.append(Object.assign(script, { onload })));
/** @type {[typeof import("../player/connection.js"), unknown]} */
const [{ connect }] = await Promise.all([import(from("connection.js")), plotly]);

/**
 * Called again for each new scene or theme, with no clean-up between.
 * @param {{data: Uint8Array, parentElement: HTMLElement, setTriggerValue: Function}} component
 */
export default function render({ data, parentElement, setTriggerValue }) {
  const connection = connect(parentElement, (request) => setTriggerValue("request", request));
  connection.receive(data);
  return () => connection.close();
}
