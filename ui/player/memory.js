/** What the tab keeps over a reload or a restart. */

const PREFIX = "slopewalk";

/** Null where storage is switched off. @param {string} name @returns {any} */
export function stored(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${PREFIX}-${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function store(name, value) {
  try {
    sessionStorage.setItem(`${PREFIX}-${name}`, JSON.stringify(value));
  } catch {
    // The address still restores the lesson on show.
  }
}

/**
 * Keep a session's choices, and hand them to the next one.
 * @param {Spec.Stage} scene @param {boolean} settled @param {Send} send
 */
export function remember({ session, memory }, settled, send) {
  const kept = stored("choices");
  const earlier = kept && kept.session !== session;
  if (earlier) send({ type: "Restore", memory: kept.memory });
  else if (!settled || !memory) return;
  store("choices", { session, memory: earlier ? kept.memory : memory });
}
