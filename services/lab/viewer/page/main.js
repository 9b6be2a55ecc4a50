// Starts the page, which is the same for `cortado-lab view` and for an exported file.
import { drawCode } from "viewer/code.js";
import { Commands } from "viewer/commands.js";
import { Controls } from "viewer/controls.js";
import { byId, fill, span } from "viewer/dom.js";
import { drawInspector, firstPanel } from "viewer/inspector.js";
import { Layout } from "viewer/layout.js";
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
const layout = new Layout(draw);
const timeline = new Timeline(view);
if (!run.recording) view.commands = new Commands(view, new Server(view, showLinkedStop));
const controls = new Controls(view, timeline, layout);

const PANES = { timeline: () => timeline.draw(), code: drawCode, stack: drawStack, output: drawOutput, inspector: drawInspector };
let lastPanel = (view.panelId = firstPanel(view));
let addressTimer = 0;

function draw() {
  fitTitle();
  drawMoment(view);
  if (!view.hasBegun) return;
  const focused = document.activeElement?.id;
  // What the user has just asked for must not happen out of sight.
  if (view.panelId !== lastPanel) layout.show("inspector");
  if (view.activity === "waiting for input") layout.show("output");
  lastPanel = view.panelId;
  controls.draw();
  for (const [id, drawPane] of Object.entries(PANES)) {
    if (layout.isShown(id)) drawPane(view);
  }
  // A pane is built anew, which must not cost the keyboard its place.
  if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
  if (!addressTimer) updateAddress();
}

/** Browsers limit how often it may change, and a held key would go past that. */
function updateAddress() {
  addressTimer = 0;
  if (location.hash === `#${view.position}`) return;
  history.replaceState(null, "", `#${view.position}`);
  addressTimer = setTimeout(updateAddress, 80);
}

/** The room for it depends on the window, and on what the buttons beside it say. */
function fitTitle() {
  const title = byId("program");
  title.parentElement?.classList.remove("long");
  title.parentElement?.classList.toggle("long", title.scrollWidth > title.clientWidth);
}

/** An address that ends in #12 shows stop 12. @param {number} otherwise */
function showLinkedStop(otherwise) {
  const linked = /^#\d+$/.test(location.hash);
  document.body.ariaBusy = "false";
  view.goTo(linked ? Number(location.hash.slice(1)) : otherwise);
}

document.title = `${run.program} · cortado`;
fill(byId("program"), span("name", run.program), " ", span("seed", `seed ${run.seed}`));
fill(byId("flags"), run.flags && `The VM's flags: ${run.flags}`);
addEventListener("resize", draw);
addEventListener("hashchange", () => view.hasBegun && showLinkedStop(view.position));
if (run.recording) {
  view.recording = new Recording(unpack(run.recording));
  showLinkedStop(0);
}
