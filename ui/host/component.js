// Streamlit sends this text again with every scene, so it only fetches the real thing.

/**
 * A browser remembers a module that failed, so each attempt asks another folder.
 * @returns {Promise<typeof import("../player/connection.js")>}
 */
async function load(attempt = 0) {
  const folder = new URL(`$FOLDER${attempt ? `-${attempt}` : ""}/`, document.baseURI);
  /** @param {string} tag @param {object} properties */
  const fetched = (tag, properties) =>
    new Promise((done) => {
      const node = Object.assign(document.createElement(tag), properties);
      node.onload = node.onerror = done;
      document.head.append(node);
    });
  const [ours] = await Promise.allSettled([
    import(`${folder}connection.js`),
    window.Plotly ?? fetched("script", { src: `${folder}plotly.min.js` }),
    window.temml ?? fetched("script", { src: `${folder}temml.min.js` }),
    fetched("link", { rel: "stylesheet", href: `${folder}Temml-STIX2.css` }),
  ]);
  if (ours.status === "fulfilled" && window.Plotly && window.temml) return ours.value;
  await new Promise((wake) => setTimeout(wake, Math.min(500 * 2 ** attempt, 10_000)));
  return load(attempt + 1);
}

// Not awaited here: Safari would let a second scene's import run ahead of the first.
const loaded = load();
let calls = 0;

/**
 * Called again for each new scene or theme. Only a call that was overtaken is cleaned up between.
 * @param {{data: Uint8Array, parentElement: HTMLElement, setTriggerValue: Function}} component
 */
export default async function render({ data, parentElement, setTriggerValue }) {
  const call = ++calls;
  const { connect } = await loaded;
  const connection = connect(parentElement, (request) => setTriggerValue("request", request));
  connection.receive(data);
  return () => call === calls && connection.close();
}
