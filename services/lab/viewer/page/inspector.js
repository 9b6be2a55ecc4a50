// The pane with tabs. To add a panel, write a module that exports a Panel and list it here.
import { codeCachePanel } from "viewer/code_cache.js";
import { byId, fill, html } from "viewer/dom.js";
import { heapPanel } from "viewer/heap.js";
import { leaksPanel } from "viewer/leaks.js";
import { nativeMemoryPanel } from "viewer/native_memory.js";
import { consolePanel, eventsPanel, handoutPanel } from "viewer/text_panels.js";

/** @typedef {import("viewer/view.js").View} View */
/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {(box: HTMLElement, view: View) => void} draw The box is the panel's own, and keeps what was drawn last.
 * @property {(view: View) => boolean} [isAvailable] Without this, it always has a tab.
 */

/** @type {Panel[]} */
const PANELS = [heapPanel, codeCachePanel, nativeMemoryPanel, leaksPanel, eventsPanel, consolePanel, handoutPanel];
const boxes = new Map(PANELS.map(({ id }) => [id, html("div", { id, class: "panel", hidden: true })]));
fill(byId("panel"), [...boxes.values()]);

/** @param {View} view */
export function availablePanels(view) {
  return PANELS.filter((panel) => panel.isAvailable?.(view) ?? true);
}

/** @param {View} view */
export function drawInspector(view) {
  fill(byId("tabs"), availablePanels(view).map((panel) => tab(panel, view)));
  for (const [id, box] of boxes) box.hidden = id !== view.panelId;
  PANELS.find(({ id }) => id === view.panelId)?.draw(byId(view.panelId), view);
}

/** @param {Panel} panel @param {View} view */
function tab({ id, title }, view) {
  const click = () => view.change({ panelId: id });
  return html("button", { id: `tab-${id}`, role: "tab", "aria-selected": id === view.panelId, click }, title);
}
