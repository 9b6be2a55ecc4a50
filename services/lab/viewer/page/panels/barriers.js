// What the collector's barrier has noted: the dirty cards, or the references in its buffers.
import { classes, fill, html, more, note, span } from "viewer/dom.js";
import { address, bytes, count, number } from "viewer/format.js";
import { valueOf } from "viewer/values.js";

/** @typedef {import("viewer/view.js").View} View */

const MOST_DRAWN = 256;

/** @type {import("viewer/inspector.js").Panel} */
export const barriersPanel = {
  id: "barriers",
  title: "Barrier",
  key: "w",
  isAvailable: ({ stop }) => Boolean(stop?.heap.cards ?? stop?.heap.barrier),
  draw(box, view) {
    const { heap, is_stale } = view.stop;
    fill(box, is_stale && note("This is how things were before the collection."), heap.cards ? cards(heap.cards, view) : [], heap.barrier ? buffers(heap.barrier, view) : []);
  },
};

/** @param {Cards} table @param {View} view */
function cards(table, view) {
  const { size, dirty, dirty_omitted, boot_omitted } = table;
  const { heap, is_stale } = view.stop;
  // A strip of the boot space would show the cards that are only counted as clean.
  const spaces = heap.spaces.filter(({ name }) => name === "old" || (boot_omitted === 0 && dirty.some(({ space }) => space === name)));
  const canFetch = view.canAsk && !is_stale && (dirty_omitted > 0 || dirty.some(({ store }) => !store)) && !view.stop.answers?.cards;
  return [
    html("h3", {}, count(dirty.length + dirty_omitted + boot_omitted, "dirty card"), span("faint", ` each stands for ${bytes(size)}`)),
    note("A store of a reference marks the card that holds the field. A young collection then reads only the dirty cards, and not the whole old space."),
    ...spaces.map((space) => cardStrip(space, table)),
    canFetch && more("find-stores", dirty_omitted > 0 ? "Show all the cards" : "Find the stores that are missing", () => view.commands?.ask("cards", (whole) => (heap.cards = whole.cards))),
    ...dirty.map((card, i) => cardRow(card, i, view)),
    dirty_omitted > 0 && note(`${count(dirty_omitted, "more dirty card")} are beyond what a stop keeps.`),
    boot_omitted > 0 && note(`The JDK has ${count(boot_omitted, "more dirty card")} in the boot space. The command cards --all lists them.`),
  ];
}

/** The cards of the part that is in use. @param {Space} space @param {Cards} table */
function cardStrip({ name, bottom, top }, { size, dirty }) {
  const first = Math.floor(bottom / size);
  const total = Math.ceil(top / size) - first;
  const perSquare = Math.ceil(total / MOST_DRAWN);
  const marked = new Set(dirty.map((card) => Math.floor((card.address / size - first) / perSquare)));
  const square = (/** @type {unknown} */ _, /** @type {number} */ i) =>
    html("i", { class: marked.has(i) && "dirty", title: address((first + i * perSquare) * size) });
  return html(
    "section",
    {},
    html("h4", {}, name, span("faint", total === 0 ? " is empty" : ` ${count(total, "card")} in use${perSquare > 1 ? `, ${number(perSquare)} to a square` : ""}`)),
    total > 0 && html("div", { class: "card-table" }, Array.from({ length: Math.ceil(total / perSquare) }, square)),
  );
}

/** @param {Card} card @param {number} index @param {View} view */
function cardRow({ address: start, space, store, references, references_omitted }, index, view) {
  const isFresh = store && store.tick > (view.previousStop?.tick ?? -1);
  const holder = (/** @type {Card["references"][0]} */ { holder_class, holder, name }) =>
    !name.startsWith("static ") && `${holder_class}${holder === null ? "" : ` #${holder}`}${name.startsWith("[") ? "" : "."}`;
  const reference = (/** @type {Card["references"][0]} */ field, /** @type {number} */ i) =>
    html("div", { class: "pair" }, span("", holder(field), html("b", {}, field.name), " →"), valueOf(field, `card-${index}-${i}`, view));
  return html(
    "section",
    { class: classes({ entry: true, fresh: isFresh }) },
    html("h4", {}, `Card at ${address(start)}`, span("faint", ` in ${space}`)),
    html("p", {}, store ? [store.text, span("faint", ` at tick ${number(store.tick)}`)] : span("faint", "The store was not seen.")),
    references.map(reference),
    references.length === 0 && note("None of its fields points to a young object."),
    references_omitted > 0 && note(`and ${number(references_omitted)} more`),
  );
}

/** @param {Barrier} barrier @param {View} view */
function buffers({ is_on, capacity, buffers }, view) {
  const colours = new Map(view.stop.tracing?.objects.map(({ id, colour }) => [id, colour]));
  const buffer = (/** @type {Barrier["buffers"][0]} */ { thread, owner, entries }) =>
    html(
      "section",
      { class: "entry" },
      html("h4", {}, owner, span("faint", ` ${number(entries.length)} of ${number(capacity)} entries`)),
      entries.map((entry, i) =>
        html("div", { class: "pair" }, span("", span("place", `${i} `), entry.object !== undefined && `#${entry.object} `, colours.get(entry.object ?? -1)), valueOf(entry, `buffer-${thread}-${i}`, view)),
      ),
    );
  return [
    html("h3", {}, is_on ? "The barrier is on" : "The barrier is off"),
    note("While the marker runs, a store first saves the reference that it overwrites in its thread's buffer. So whatever was alive when marking began is still found."),
    ...buffers.map(buffer),
    is_on && buffers.length === 0 && note("Every buffer is empty."),
  ];
}
