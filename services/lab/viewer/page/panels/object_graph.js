// Which boxes the objects diagram has, and where they go. A box keeps its place from stop to stop,
// so that what moves on the screen is only what has changed in the program.
//
//   column 0: statics, frames     column 1: what they refer to     column 2: what that refers to ...
//
// Heights are in rows of text. The next link of a list goes below its holder, and not beside it.
import { targetOf } from "viewer/values.js";

/**
 * @typedef {object} Box
 * @property {string} key
 * @property {string} title
 * @property {Value[]} rows
 * @property {number} column
 * @property {number} top
 * @property {number} height
 * @property {HeapObject} [object]
 * @property {{thread: number, index: number}} [frame]
 * @property {string} [detail] The second line of its heading.
 * @property {number} [leftOut] Fields that have no row.
 */

const GAP = 0.7;
const MOST_ROWS = 16;
const NUMBERS_IN_A_ROW = 4;
/** The JDK's classes whose insides a student is likely to want. The others are opened on request. */
const OPEN_JDK_CLASS = /(List|Map|Set|Deque|Queue|Stack|Vector|Node|Entry|Optional|Reference|Integer|Long|Double|Float|Short|Byte|Character|Boolean)$/;

/** @param {HeapObject} object */
export function isOfJdk({ is_jdk = false, length }) {
  return is_jdk && length === undefined;
}

export class ObjectGraph {
  /** @type {Map<string, {column: number, top: number}>} */ #places = new Map();
  /** @type {Set<string>} */ #lastShown = new Set();

  forgetPlaces() {
    this.#places.clear();
  }

  /** @param {import("viewer/view.js").View} view @returns {Box[]} */
  layOut(view) {
    const roots = rootBoxes(view.stop);
    const boxes = objectBoxes(roots, view);
    /** @type {Box[][]} */
    const columns = [];
    const fits = (/** @type {Box} */ box, /** @type {number} */ top) =>
      (columns[box.column] ??= []).every((other) => top + box.height + GAP <= other.top + 0.01 || other.top + other.height + GAP <= top + 0.01);
    const put = (/** @type {Box} */ box, /** @type {number} */ top) => {
      columns[box.column].push(Object.assign(box, { top }));
      this.#places.set(box.key, { column: box.column, top });
    };

    // Those that were on show have the first claim, then those that come back, then the new ones.
    const unplaced = new Set(boxes.values());
    for (const wasShown of [true, false]) {
      for (const box of unplaced) {
        const place = this.#places.get(box.key);
        if (!place || this.#lastShown.has(box.key) !== wasShown) continue;
        box.column = place.column;
        if (!fits(box, place.top)) continue;
        put(box, place.top);
        unplaced.delete(box);
      }
    }
    const visited = new Set();
    /** Depth first, which keeps a structure together. @param {Box | undefined} box @param {number} wanted */
    const place = (box, wanted) => {
      if (!box || visited.has(box)) return;
      visited.add(box);
      if (unplaced.has(box)) {
        const ends = (columns[box.column] ?? []).map((other) => other.top + other.height + GAP).filter((end) => end > wanted);
        put(box, [wanted, ...ends.sort((a, b) => a - b)].find((top) => fits(box, top)) ?? wanted);
      }
      for (const row of box.rows) place(boxes.get(targetOf(row) ?? -1), box.top);
    };
    for (const root of roots) for (const row of root.rows) place(boxes.get(targetOf(row) ?? -1), 0);
    for (const box of boxes.values()) place(box, 0);
    this.#lastShown = new Set([...boxes.values()].map(({ key }) => key));
    return [...roots, ...boxes.values()];
  }
}

/** The statics, and then each thread's frames with the oldest on top. @param {Stop} stop */
function rootBoxes({ heap, threads }) {
  /** @type {Box[]} */
  const boxes = [];
  const add = (/** @type {Omit<Box, "column" | "top" | "height">} */ box) => {
    const above = boxes.at(-1);
    const height = (box.detail ? 2 : 1) + box.rows.length + (box.leftOut ? 1 : 0);
    boxes.push({ ...box, column: 0, top: above ? above.top + above.height + GAP / 2 : 0, height });
  };
  const statics = heap.statics.filter(({ name }) => !name.includes(".$"));
  if (statics.length > 0) add({ key: "statics", title: "static", rows: statics, leftOut: heap.statics_omitted });
  const own = threads.filter(({ frames }) => frames.some(({ is_jdk }) => !is_jdk));
  for (const { id, name, frames } of own) {
    for (let index = frames.length - 1; index >= 0; index--) {
      const { is_jdk, words } = frames[index];
      if (is_jdk) continue;
      const rows = (words ?? [])
        .filter((word) => (word.role === "local" && word.type !== "dead" && word.type !== "") || (word.role === "expr" && word.class))
        .map((word) => ({ ...word, name: word.name || `${word.role} ${word.index}` }));
      const detail = words ? own.length > 1 && `in ${name}` : "click for its locals";
      add({ key: `${id} ${frames.length - index}`, title: frames[index].name, rows, frame: { thread: id, index }, detail: detail || undefined });
    }
  }
  return boxes;
}

/** By address. A string stands in the row that refers to it. @param {Box[]} roots @param {import("viewer/view.js").View} view */
function objectBoxes(roots, { stop, showsAll, object: chosen }) {
  const objects = new Map(stop.heap.objects.map((object) => [object.address, object]));
  /** @type {Map<number, Box>} */
  const boxes = new Map();
  const queue = [...roots];
  const add = (/** @type {HeapObject | undefined} */ object, /** @type {number} */ column) => {
    if (!object || boxes.has(object.address) || (object.text !== undefined && !showsAll)) return;
    const isOpen = showsAll || object === chosen || !isOfJdk(object) || OPEN_JDK_CLASS.test(object.class);
    const fields = isOpen ? (object.fields ?? []).slice(0, MOST_ROWS) : [];
    // A long array is cut short in any case, and may as well be cut before its empty end.
    while ((object.length ?? 0) > MOST_ROWS && fields.length > 2 && fields.at(-1)?.value === "null") fields.pop();
    const leftOut = (object.fields?.length ?? 0) - fields.length + (object.fields_omitted ?? 0);
    const rows = object.length !== undefined && fields[0]?.type !== "ref" ? packed(fields) : fields;
    const height = 2 + rows.length + (leftOut > 0 ? 1 : 0);
    const box = { key: `object ${object.id ?? `at ${object.address}`}`, title: object.class, object, rows, leftOut, column, top: 0, height };
    boxes.set(object.address, box);
    queue.push(box);
  };
  const drain = () => {
    for (let holder; (holder = queue.shift()); ) {
      const className = holder.object?.class;
      const isList = className && holder.rows.filter((row) => row.class === className).length === 1 && !holder.rows.some(({ name }) => /^(left|right)$/.test(name));
      for (const row of holder.rows) add(objects.get(targetOf(row) ?? -1), holder.column + (isList && row.class === className ? 0 : 1));
    }
  };
  drain();
  for (const object of objects.values()) {
    const isLost = (object.is_out_of_sight || object.is_reachable === false) && (showsAll || !isOfJdk(object));
    if (object.root || object === chosen || isLost) add(object, 1);
    drain();
  }
  return boxes;
}

/** @param {Value[]} elements @returns {Value[]} */
function packed(elements) {
  const rows = [];
  for (let i = 0; i < elements.length; i += NUMBERS_IN_A_ROW) {
    rows.push({ ...elements[i], value: elements.slice(i, i + NUMBERS_IN_A_ROW).map(({ value }) => value).join(", ") });
  }
  return rows;
}
