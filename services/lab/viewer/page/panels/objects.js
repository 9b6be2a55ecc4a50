// The program's data as boxes and arrows. During a collection each box has the colour that the
// collector has given it, and its forwarding pointer. object_graph.js says where the boxes go.
import { classes, fill, html, isOutdated, more, note, reveal, span, svg } from "viewer/dom.js";
import { address, count, number } from "viewer/format.js";
import { ObjectGraph } from "viewer/panels/object_graph.js";
import { chooseFrame } from "viewer/stack.js";
import { chooseObject, follow, objectCard, targetOf, watchButton } from "viewer/values.js";

/** @typedef {import("viewer/view.js").View} View */
/** @typedef {import("viewer/panels/object_graph.js").Box} Box */
/** @typedef {{left: number, width: number}} Column */

// In em of the diagram's type, as in objects.css. All of it is monospaced, so nothing needs measuring.
const ROW = 1.45;
const LETTER = 0.61;
const GUTTER = 2.6;
const LONGEST_STRING = 12;

const graph = new ObjectGraph();
/** A column never shrinks, or those to its right would shift to and fro. @type {number[]} */
let widths = [];
/** A step changes few boxes, and the rest are left alone. @type {Map<string, Element>} */
let elements = new Map();
const legend = html("div", { class: "diagram-bar" });
const arrows = svg("svg", { class: "links", "aria-hidden": true });
const diagram = html("div", { class: "diagram" }, arrows);
const scroller = html("div", { id: "diagram", class: "text", tabindex: 0, "aria-label": "Diagram" }, diagram);
const cardHolder = html("div", { class: "card-holder" });

/** @type {import("viewer/inspector.js").Panel} */
export const objectsPanel = {
  id: "objects",
  title: "Objects",
  key: "o",
  draw(panel, view) {
    if (!panel.hasChildNodes()) fill(panel, legend, scroller, cardHolder);
    const { stop, object } = view;
    const boxes = graph.layOut(view);
    const traced = new Map(stop.tracing?.objects.map((entry) => [entry.id, entry]));
    const columns = columnsFor(boxes);
    drawBoxes(boxes, columns, traced, view);
    drawArrows(boxes, columns, view);
    fill(legend, heading(boxes, view));
    fill(cardHolder, object && objectCard(object, view));
    if (isOutdated(scroller, stop.tracing?.current, object?.id ?? object)) reveal(scroller, stop.tracing?.current ? ".box.current" : ".box.chosen");
  },
};

/** @param {Box[]} boxes @param {View} view */
function heading(boxes, view) {
  const { heap, tracing, is_stale } = view.stop;
  if (boxes.length === 0) return [note("The program has no frames and no static fields here.")];
  const colours = [["white", "not reached"], ["grey", "reached"], ["black", "scanned"]];
  const tidy = () => {
    graph.forgetPlaces();
    widths = [];
    view.draw();
  };
  const add = (/** @type {Heap} */ nearest) => {
    const known = new Set(heap.objects.map((object) => object.address));
    heap.objects.push(...nearest.objects.filter((object) => !known.has(object.address)));
    heap.has_more_objects = nearest.has_more_objects;
  };
  const further = view.canAsk && !is_stale
    ? more("more-objects", "Show more objects", () => view.commands?.ask(`objects ${heap.objects.length + 200}`, add))
    : note("Further objects were not recorded.");
  return [
    tracing && html("ul", { class: "legend" }, colours.map(([colour, meaning]) => html("li", {}, span(`swatch ${colour}`), `${colour}: ${meaning}`))),
    heap.has_more_objects && further,
    html(
      "div",
      { class: "tools" },
      html("button", { id: "smaller-boxes", "aria-label": "Smaller boxes", click: () => zoom(1 / 1.2) }, "−"),
      html("button", { id: "larger-boxes", "aria-label": "Larger boxes", click: () => zoom(1.2) }, "+"),
      html("button", { id: "tidy", title: "Lay the boxes out afresh", click: tidy }, "Tidy"),
    ),
  ];
}

/** @param {number} factor */
function zoom(factor) {
  const size = Number(scroller.style.getPropertyValue("--zoom") || 1) * factor;
  scroller.style.setProperty("--zoom", String(Math.max(0.55, Math.min(size, 2.5))));
}

/** @param {Value} value */
function textOf({ value, text, class: className }) {
  if (text === undefined) return className ? "" : value;
  const letters = [...text];
  return JSON.stringify(letters.slice(0, LONGEST_STRING).join("")) + (letters.length > LONGEST_STRING ? "…" : "");
}

/** In letters. One from outside the Latin alphabets may be twice as wide. @param {string} text */
function widthOf(text) {
  return [...text].reduce((sum, letter) => sum + (letter > "\u052f" ? 2 : 1), 0);
}

/** @param {Box[]} boxes @returns {Column[]} */
function columnsFor(boxes) {
  for (const { column, title, detail = "", object, rows } of boxes) {
    const heading = object ? [widthOf(title) + 11, 20] : [widthOf(title), widthOf(detail), 12];
    const letters = Math.max(...heading, ...rows.map((row) => widthOf(row.name) + Math.max(3, widthOf(textOf(row))) + (column === 0 ? 3 : 2)));
    widths[column] = Math.max(widths[column] ?? 0, letters * LETTER + 1);
  }
  let left = 0;
  return Array.from(widths, (width = 0, i) => {
    const column = { left, width };
    // Most arrows start at the roots.
    left += width + (i === 0 ? 1.8 : 1) * GUTTER;
    return column;
  });
}

/** @param {Box[]} boxes @param {Column[]} columns @param {Map<number | undefined, Traced>} traced @param {View} view */
function drawBoxes(boxes, columns, traced, view) {
  const before = new Map(view.previousStop?.heap.objects.map((object) => [object.id, object]));
  const known = new Set(view.stop.heap.objects.map((object) => object.address));
  const { object: chosen, frame } = view;
  const old = elements;
  elements = new Map();
  for (const box of boxes) {
    const { object, rows } = box;
    const earlier = object?.id === undefined ? undefined : before.get(object.id);
    const fields = object ? earlier?.fields : box.key === "statics" ? view.previousStop?.heap.statics : undefined;
    const looks = {
      trace: object && traced.get(object.id),
      style: classes({
        box: true, root: !object, garbage: object?.is_reachable === false, current: object?.id && object.id === view.stop.tracing?.current,
        chosen: object && object === chosen, active: box.frame && box.frame.thread === view.thread?.id && view.thread.frames[box.frame.index] === frame,
      }),
      hasMoved: Boolean(earlier && earlier.address !== object?.address),
      rows: rows.map((row, i) => classes({
        changed: fields?.[i]?.name === row.name && object?.length === undefined && (row.object ?? row.value) !== (fields[i].object ?? fields[i].value),
        far: row.class && row.text === undefined && !known.has(Number(row.value)),
        [traced.get(row.object)?.colour ?? ""]: row.text !== undefined && traced.has(row.object),
      })),
    };
    const { left, width } = columns[box.column];
    const place = `left:${left}em;top:${box.top * ROW}em;width:${width}em`;
    const signature = JSON.stringify([place, looks, box, box.key === "statics" && view.breakpoints]);
    elements.set(signature, old.get(signature) ?? diagram.appendChild(boxElement(box, place, looks, view)));
    old.delete(signature);
  }
  for (const element of old.values()) element.remove();
  const right = Math.max(0, ...boxes.map(({ column }) => columns[column].left + columns[column].width));
  diagram.style.cssText = `width:${right + GUTTER}em;height:${Math.max(0, ...boxes.map(({ top, height }) => top + height)) * ROW + 1}em`;
}

/**
 * Its handlers outlive this stop, so they look the object up when they are called.
 * @param {Box} box @param {string} place
 * @param {{trace?: Traced, style: string, hasMoved: boolean, rows: string[]}} looks @param {View} view
 */
function boxElement({ key, title, detail, rows, object, frame, leftOut }, place, looks, view) {
  const { trace, hasMoved } = looks;
  const click = () => {
    if (object) return chooseObject(view.stop.heap.objects.find((other) => other.address === object.address) ?? null, view);
    if (!frame) return;
    view.threadId = frame.thread;
    chooseFrame(frame.index, view);
  };
  const tag = trace?.colour ?? (object?.is_reachable === false && "garbage");
  const where = trace?.forwarded_to === undefined
    ? object && span(hasMoved ? "moved" : "", `${hasMoved ? "moved to" : object.space.slice(0, 9)} ${address(object.address)}`)
    : span("forwarding", `forwarded ${address(trace.forwarded_to)}`);
  const row = (/** @type {Value} */ value, /** @type {number} */ i) => {
    const isReference = targetOf(value) !== null;
    const text = isReference && value.text === undefined ? span("dot") : textOf(value);
    const link = { class: "target", tabindex: -1, title: `${value.class} at ${value.value}`, click: () => follow(value, view) };
    const name = span("name", key === "statics" && watchButton(value.name, view), value.name);
    return html("div", { class: `field ${looks.rows[i]}` }, name, isReference ? html("button", link, text) : span(value.type, text));
  };
  return html(
    "div",
    { class: `${looks.style} ${trace?.colour ?? ""}`, style: place, "data-key": key },
    html(
      object || frame ? "button" : "div",
      { id: `box-${key.replaceAll(" ", "-")}`, class: "heading", click },
      span("title", html("b", {}, title, object?.id !== undefined && span("number", ` #${object.id}`)), tag && span("tag", tag)),
      where ?? (detail && span("", detail)),
    ),
    rows.map(row),
    Boolean(leftOut) && html(object ? "button" : "div", { class: "field rest", tabindex: object && -1, click }, rows.length > 0 ? `${number(leftOut ?? 0)} more` : count(leftOut ?? 0, "field")),
  );
}

/** @param {Box[]} boxes @param {Column[]} columns @param {View} view */
function drawArrows(boxes, columns, { object: chosen }) {
  const byAddress = new Map(boxes.map((box) => [box.object?.address, box]));
  /** One path of lines and one of heads for each look. @type {Record<string, string[]>} */
  const paths = { faded: ["", ""], plain: ["", ""], lit: ["", ""] };
  for (const box of boxes) {
    box.rows.forEach((row, i) => {
      const target = byAddress.get(targetOf(row) ?? -1);
      if (!target) return;
      const isLit = chosen && (box.object === chosen || target.object === chosen);
      const look = paths[isLit ? "lit" : box.object?.is_reachable === false ? "faded" : "plain"];
      const y = (box.top + (box.object || box.detail ? 2 : 1) + i + 0.5) * ROW;
      arrow(columns[box.column], y, columns[target.column], (target.top + 0.6) * ROW).forEach((part, j) => (look[j] += part));
    });
  }
  // One unit of the picture is one em.
  const size = 1000;
  arrows.setAttribute("viewBox", `0 0 ${size} ${size}`);
  arrows.style.cssText = `width:${size}em;height:${size}em`;
  fill(arrows, Object.entries(paths).map(([look, [lines, heads]]) => svg("g", { class: look }, svg("path", { d: lines }), svg("path", { class: "tip", d: heads }))));
}

/** Into the side that faces the source, or within a column, round by the right. @param {Column} from @param {number} y @param {Column} to @param {number} endY */
function arrow(from, y, to, endY) {
  const leaves = to.left < from.left ? -1 : 1;
  const enters = to.left > from.left ? 1 : -1;
  const x = leaves > 0 ? from.left + from.width : from.left;
  const tip = enters > 0 ? to.left : to.left + to.width;
  const end = tip - enters * 0.5;
  const bend = from === to ? Math.min(GUTTER - 0.6, 1 + Math.abs(endY - y) / 14) : Math.min(Math.abs(end - x) / 1.6, GUTTER);
  return [`M${x} ${y}C${x + leaves * bend} ${y} ${end - enters * bend} ${endY} ${end} ${endY}`, `M${tip} ${endY}l${-enters * 0.65} -0.3v0.6z`];
}
