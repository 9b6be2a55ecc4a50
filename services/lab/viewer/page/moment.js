// The banner: what has just happened and why, and how far the safepoint has come.
import { byId, fill, html, span } from "viewer/dom.js";

const PHASES = [
  ["request", "Request"],
  ["wait", "Wait"],
  ["cleanup", "Clean-up"],
  ["operation", "Operation"],
  ["release", "Release"],
];

/** @type {Record<string, string>} */
const TITLES = { main: "Start", tlab: "TLAB", deopt: "Deoptimize", pause: "Paused" };

/** @param {import("viewer/view.js").View} view */
export function drawMoment({ stop }) {
  const { safepoint, kind } = stop;
  byId("moment").dataset.kind = safepoint ? "safepoint" : kind;
  fill(byId("kind"), safepoint ? `Safepoint ${safepoint.id}` : (TITLES[kind] ?? kind));
  fill(byId("phases"), safepoint && phases(kind === "request" ? kind : safepoint.phase));
  // The banner keeps its height, so that nothing below it jumps. A long sentence gets smaller type.
  const explanation = fill(byId("explanation"), stop.explanation);
  explanation.classList.remove("long");
  explanation.classList.toggle("long", explanation.scrollHeight > explanation.clientHeight + 2);
}

/** @param {string} current */
function phases(current) {
  const reached = PHASES.findIndex(([phase]) => phase === current);
  return PHASES.map(([, title], i) =>
    html(
      "li",
      { class: i < reached && "done", "aria-current": i === reached && "step" },
      span("dot", i < reached ? "✓" : String(i + 1)),
      title,
    ),
  );
}
