// Values, the words of a frame, and the card that shows one object in full.
import { classes, html, more, note, span } from "viewer/dom.js";
import { address, bytes, count, number } from "viewer/format.js";

/** @typedef {import("viewer/view.js").View} View */

/** Where a reference points, or null for any other value. @param {Value} value */
export function targetOf({ class: className, value }) {
  return className ? Number(value) : null;
}

/** Opens the card of the object, which is fetched if the stop does not hold it. @param {Value} reference @param {View} view */
export function follow(reference, view) {
  const { heap } = view.stop;
  const target = Number(reference.value);
  const known = heap.objects.find((object) => object.address === target);
  if (!known && (!view.canAsk || view.stop.is_stale)) return view.say(`The ${reference.class} at ${reference.value} was not recorded at this stop.`);
  if (!known) view.commands?.ask(`object ${reference.value} --all`, (object) => heap.objects.push(object));
  const panelId = view.panelId === "heap" ? "heap" : "objects";
  view.change({ objectId: known?.id ?? null, objectAddress: target, panelId });
}

/** @param {HeapObject | null} object @param {View} view */
export function chooseObject(object, view) {
  const chosen = object === view.object ? null : object;
  view.change({ objectId: chosen?.id ?? null, objectAddress: chosen?.address ?? null });
}

/** A word's or a field's value. A reference leads to its object. @param {Value} value @param {string} id @param {View} view */
export function valueOf(value, id, view) {
  const { type, class: className, was, text } = value;
  const hasType = type !== "dropped" && type !== "dead";
  const parts = [was && span("was", `was ${was}`), value.value, " ", hasType && span("type", className ?? type)];
  if (targetOf(value) === null) return span(`value ${type}`, parts);
  const isChosen = targetOf(value) === view.object?.address;
  const title = text === undefined ? className : JSON.stringify(text);
  return html("button", { id, class: "value reference", title, "aria-pressed": String(isChosen), click: () => follow(value, view) }, parts);
}

/** Slots that hold nothing take one line together. @param {Word[]} words @param {string} id @param {View} view */
export function wordRows(words, id, view) {
  const isUnset = (/** @type {Word | undefined} */ word) => word?.type === "dead" && word.role === "local";
  const rows = [];
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    const { role, index, name, place } = word;
    if (isUnset(word)) {
      while (isUnset(words[i + 1])) i++;
      const slots = words[i] === word ? `local ${index}` : `locals ${index} to ${words[i].index}`;
      rows.push(html("div", { class: "word link" }, span("place", place), span("name", slots), span("value", "not in use")));
      continue;
    }
    const label = role === "link" ? name : [span("faint", index === undefined ? role : `${role} ${index}`), " ", html("b", {}, name)];
    const style = classes({ word: true, [role]: true, changed: word.was });
    const slot = role !== "link" && `${role} ${name || index}`;
    rows.push(html("div", { class: style, "data-slot": slot }, span("place", place), span("name", label), valueOf(word, `${id}-${i}`, view)));
  }
  return html("div", { class: "words" }, rows);
}

/**
 * Sets or deletes a watchpoint.
 * @param {string} field Such as "#2.count" or "Race.total". @param {View} view
 */
export function watchButton(field, view) {
  const { commands } = view;
  if (!commands) return null;
  const existing = view.breakpoints.find(({ on }) => on.startsWith("watch ") && on.endsWith(` ${field}`));
  const click = () => commands.run(existing ? `delete ${existing.id}` : `watch ${field}`);
  const title = `Stop when ${field} changes`;
  return html("button", { id: `watch-${field}`, class: "watch", title, "aria-label": title, "aria-pressed": String(Boolean(existing)), click });
}

/** @param {HeapObject} object @param {View} view */
export function objectCard(object, view) {
  const { id, mark, fields = [], root, text, length } = object;
  const row = (/** @type {number} */ offset, /** @type {(Node | string | null | false)[]} */ name, /** @type {Node} */ value) =>
    html("div", { class: "word" }, span("place", `+${offset}`), span("name", name), value);
  const canWatch = id !== undefined && length === undefined;
  const header = `${mark.lock}${mark.age === undefined ? "" : `, age ${mark.age}`}${mark.hash ? `, hash ${address(mark.hash)}` : ""}`;
  const why = () => view.commands?.run(`why ${address(object.address)}`);
  return html(
    "section",
    { class: "card", "aria-label": "The chosen object" },
    html("button", { id: "close-card", class: "icon", "aria-label": "Close", click: () => chooseObject(null, view) }, "×"),
    html("h3", {}, object.class, id !== undefined && ` #${id}`, span("faint", ` ${bytes(object.size)} at ${address(object.address)} in ${object.space}`)),
    root && note(`Kept alive by ${root}.`),
    object.is_reachable === false && note("Garbage: nothing leads here any more."),
    object.is_out_of_sight && object.is_reachable && note("It is alive, though the program's frames and static fields do not lead here."),
    text !== undefined && html("p", { class: "literal" }, JSON.stringify(text)),
    html(
      "div",
      { class: "words" },
      row(0, ["header"], span("value", header)),
      fields.map((field, i) => row(field.offset, [canWatch && watchButton(`#${id}.${field.name}`, view), field.name], valueOf(field, `field-${i}`, view))),
    ),
    furtherFields(object, view),
    view.canAsk && !view.stop.is_stale && object.is_reachable !== false && more("why-alive", "Why is it alive?", why),
  );
}

/** @param {HeapObject} object @param {View} view */
function furtherFields(object, view) {
  const { fields = [], fields_omitted: omitted = 0 } = object;
  if (omitted === 0) return null;
  if (!view.canAsk || view.stop.is_stale) return note(`${count(omitted, "more value")} were not recorded.`);
  const append = (/** @type {HeapObject} */ rest) => {
    object.fields = [...fields, ...(rest.fields ?? [])];
    object.fields_omitted = omitted - (rest.fields?.length ?? 0);
  };
  return more("more-fields", `Show ${number(omitted)} more`, () => view.commands?.ask(`object ${address(object.address)} ${fields.length} --all`, append));
}
