// The banner: what has just happened and why, and how far the safepoint has come. While the VM is
// not at a stop, it says that instead.
import { byId, fill, html, isOutdated, span } from "viewer/dom.js";

/** @typedef {import("viewer/view.js").View} View */

const PHASES = [
  ["request", "Request"],
  ["wait", "Wait"],
  ["cleanup", "Clean-up"],
  ["operation", "Operation"],
  ["release", "Release"],
];

/** @type {Record<string, string>} */
const TITLES = { main: "Start", tlab: "TLAB", deopt: "Deoptimize", pause: "Paused", exit: "Ended", watch: "Watchpoint" };

/** The panel that tells more about a kind of stop. @type {Record<string, string[]>} */
const SHORTCUTS = {
  compile: ["compiler", "Show the code"],
  deopt: ["deoptimization", "Show the frames"],
  deadlock: ["locks", "Show the locks"],
  monitor: ["locks", "Show the locks"],
  trace: ["objects", "Show the objects"],
};

/** @param {View} view */
export function drawMoment(view) {
  const { stop, activity } = view;
  const news = describeActivity(view);
  document.body.dataset.activity = activity;
  if (activity === "failed") document.body.ariaBusy = "false";
  if (!news && !stop) return;
  const safepoint = news ? null : stop.safepoint;
  byId("moment").dataset.kind = news ? activity : safepoint ? "safepoint" : stop.kind;
  fill(byId("kind"), news ? activity : safepoint ? `Safepoint ${safepoint.id}` : (TITLES[stop.kind] ?? stop.kind), remark(view), !news && shortcut(view));
  const phase = safepoint && (stop.kind === "request" ? stop.kind : safepoint.phase);
  if (isOutdated(byId("phases"), phase)) fill(byId("phases"), phase && phases(phase));

  const text = news ?? stop.explanation;
  if (!isOutdated(byId("explanation"), text, innerWidth, innerHeight)) return;
  // A long text gets smaller type first, so that the panes below seldom have to move.
  const explanation = fill(byId("explanation"), text);
  explanation.classList.remove("long");
  explanation.classList.toggle("long", explanation.scrollHeight > 2.5 * parseFloat(getComputedStyle(explanation).lineHeight));
}

/** @param {View} view */
function describeActivity({ activity, command, failure, position }) {
  const meanwhile = `The panes show stop ${position}.`;
  switch (activity) {
    case "starting": return "The program is starting.";
    case "failed": return failure;
    case "running": return `The program is running${command && ` (${command})`}. Esc pauses it. ${meanwhile}`;
    case "replaying": return `The program is being run again from its start, to get back to this stop. Esc gives up. ${meanwhile}`;
    case "waiting for input": return `The program waits for input. Type a line in Output, or pause it with Esc. ${meanwhile}`;
    default: return null;
  }
}

/** @param {View} view */
function shortcut(view) {
  const { kind, deoptimization } = view.stop;
  const [panelId, text] = SHORTCUTS[kind] ?? [];
  if (!panelId || panelId === view.panelId || (kind === "deopt" && !deoptimization)) return null;
  const click = () => {
    view.change({ panelId, compileId: null });
    // On a narrow page the panels are far below.
    byId("inspector").scrollIntoView({ block: "nearest" });
  };
  return html("button", { id: "shortcut", class: "more", click }, text);
}

/** Why nothing can follow this stop. @param {View} view */
function remark({ activity, run, isAtLastStop }) {
  if (activity === "closed") return span("remark", "You have quit. The recorded stops can still be shown.");
  if (activity === "unreachable") return span("remark", "cortado-lab does not answer. The recorded stops can still be shown.");
  return run.is_cut_short && isAtLastStop && span("remark", "The recording ends here, before the program did.");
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
