// The pane with tabs. To add a panel, write a module that exports a Panel and list it here.
import { byId, fill, html, isOutdated } from "viewer/dom.js";
import { barriersPanel } from "viewer/panels/barriers.js";
import { codeCachePanel } from "viewer/panels/code_cache.js";
import { compilerPanel } from "viewer/panels/compiler.js";
import { deoptimizationPanel } from "viewer/panels/deoptimization.js";
import { heapPanel } from "viewer/panels/heap.js";
import { leaksPanel } from "viewer/panels/leaks.js";
import { locksPanel } from "viewer/panels/locks.js";
import { nativeMemoryPanel } from "viewer/panels/native_memory.js";
import { objectsPanel } from "viewer/panels/objects.js";
import { consolePanel, eventsPanel, handoutPanel } from "viewer/panels/text_panels.js";
import { load, save } from "viewer/saved.js";

/** @typedef {import("viewer/view.js").View} View */
/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {(box: HTMLElement, view: View) => void} draw The box is the panel's own, and keeps what was drawn last.
 * @property {(view: View) => boolean} [isAvailable] Without this, it always has a tab.
 * @property {string} [key] Without this, it has a number.
 */

/** @type {Panel[]} */
const PANELS = [
  objectsPanel, heapPanel, barriersPanel, locksPanel, compilerPanel, codeCachePanel, nativeMemoryPanel, leaksPanel,
  eventsPanel, consolePanel, handoutPanel, deoptimizationPanel,
];
const boxes = new Map(PANELS.map(({ id, title }) => [id, html("div", { id, class: "panel text", role: "tabpanel", "aria-label": title, tabindex: 0, hidden: true })]));
fill(byId("panel"), [...boxes.values()]);

/** @param {View} view */
function availablePanels(view) {
  return PANELS.filter((panel) => panel.isAvailable?.(view) ?? true);
}

/** The one that was last chosen for this run. @param {View} view @returns {string} */
export function firstPanel({ run }) {
  const [program, id] = load("panel") ?? [];
  return program === run.program && boxes.has(id) ? id : run.handout ? "handout" : "objects";
}

/** @param {View} view @returns {import("viewer/controls.js").Action[]} */
export function panelKeys(view) {
  const numbered = PANELS.filter((panel) => !panel.key && (panel.isAvailable?.(view) ?? true));
  return [...numbered, ...PANELS.filter(({ key }) => key)].map((panel, i) => ({
    key: panel.key ?? String(i + 1),
    help: `The ${panel.title} panel`,
    run: () => view.change({ panelId: panel.id }),
    isEnabled: () => panel.isAvailable?.(view) ?? true,
  }));
}

/** @param {View} view */
export function drawInspector(view) {
  const panels = availablePanels(view);
  const shown = panels.find(({ id }) => id === view.panelId) ?? panels[0];
  if (isOutdated(byId("tabs"), shown, ...panels)) fill(byId("tabs"), panels.map((panel) => tab(panel, panel === shown, view)));
  if (byId(shown.id).hidden) save("panel", [view.run.program, shown.id]);
  for (const [id, box] of boxes) box.hidden = id !== shown.id;
  shown.draw(byId(shown.id), view);
}

/** @param {Panel} panel @param {boolean} isShown @param {View} view */
function tab({ id, title }, isShown, view) {
  const click = () => view.change({ panelId: id });
  return html("button", { id: `tab-${id}`, role: "tab", "aria-selected": String(isShown), click }, title);
}
