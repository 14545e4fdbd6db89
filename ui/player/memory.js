/** The tab keeps its session's choices, and hands them to the next one after a reload or a restart. */

const KEY = "slopewalk";

/** @param {Spec.Stage} scene @param {boolean} settled @param {Send} send */
export function remember({ session, memory }, settled, send) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    const earlier = kept && kept.session !== session;
    if (earlier) send({ type: "Restore", memory: kept.memory });
    else if (!settled || !memory) return;
    sessionStorage.setItem(
      KEY,
      JSON.stringify({ session, memory: earlier ? kept.memory : memory }),
    );
  } catch {
    // Storage is switched off. The address still restores the lesson on show.
  }
}
