// Starts the page, which is the same for `cortado-lab view` and for an exported file.
import { drawCode } from "viewer/code.js";
import { Controls } from "viewer/controls.js";
import { byId, fill, span } from "viewer/dom.js";
import { drawInspector } from "viewer/inspector.js";
import { drawMoment } from "viewer/moment.js";
import { drawOutput } from "viewer/output.js";
import { Recording, unpack } from "viewer/recording.js";
import { Server } from "viewer/server.js";
import { drawStack } from "viewer/stack.js";
import { Timeline } from "viewer/timeline.js";
import { View } from "viewer/view.js";

/** @type {Run} */
const run = JSON.parse(byId("run").textContent ?? "");
export const view = new View(run, draw);
const server = run.recording ? null : new Server(view);
const timeline = new Timeline(view);
const controls = new Controls(view, timeline, server);

function draw() {
  if (!view.stop) return;
  const focused = document.activeElement?.id;
  drawMoment(view);
  timeline.draw();
  drawCode(view);
  drawStack(view);
  drawOutput(view);
  drawInspector(view);
  controls.draw();
  // A pane is built anew, which must not cost the keyboard its place.
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** An exported file's address may end in #12, to open it at stop 12. */
function showLinkedStop() {
  view.goTo(parseInt(location.hash.slice(1)) || 0);
}

document.title = `${run.program} · cortado`;
fill(byId("program"), span("name", run.program), span("seed", `seed ${run.seed}`));
addEventListener("resize", draw);
if (run.handout) view.panelId = "handout";
if (run.recording) {
  view.recording = new Recording(unpack(run.recording));
  addEventListener("hashchange", showLinkedStop);
  showLinkedStop();
} else {
  server?.catchUp().then((position) => view.goTo(position), controls.fail);
}
