// The chosen thread's stack as it lies in memory: callers above, and the newest word at the bottom.
import { byId, classes, fill, html, note, reveal, span } from "viewer/dom.js";
import { count, simpleName } from "viewer/format.js";

/** @typedef {import("viewer/view.js").View} View */

/** @param {View} view */
export function drawStack(view) {
  const { thread, stop } = view;
  const box = byId("frames");
  fill(byId("stack-owner"), thread?.name, stop.is_stale && span("faint", " before the collection"));
  if (!thread?.frames.length) {
    fill(box, note(thread ? "This thread has no Java frames." : "No thread is left."));
    return;
  }
  const omitted = thread.frames_omitted ? note(count(thread.frames_omitted, "older frame")) : null;
  fill(box, omitted, frames(thread, view).reverse());
  reveal(box, ".chosen");
}

/** Newest first, with each run of the JDK's frames folded into a line. @param {Thread} thread @param {View} view */
function frames({ frames }, view) {
  const isFolded = (/** @type {Frame | undefined} */ frame) => frame?.is_jdk && !view.showsAll && frame !== view.frame;
  const rows = [];
  for (let i = 0; i < frames.length; i++) {
    const first = i;
    if (!isFolded(frames[i])) {
      rows.push(frameBox(frames[i], i, view));
      continue;
    }
    while (isFolded(frames[i + 1])) i++;
    const text = i > first ? `${frames[i].name} and ${i - first} more of the JDK` : `${frames[i].name} of the JDK`;
    rows.push(html("button", { class: "folded", click: () => view.change({ showsAll: true, frameIndex: first }) }, text));
  }
  return rows;
}

/** @param {Frame} frame @param {number} index @param {View} view */
function frameBox(frame, index, view) {
  const isChosen = frame === view.frame;
  const title = html(
    "button",
    { id: `frame-${index}`, "aria-expanded": isChosen, click: () => view.change({ frameIndex: index }) },
    html("b", {}, frame.name),
    span(`tier ${frame.tier}`, frame.tier),
  );
  const words = isChosen && frame.words && html("div", { class: "words" }, frame.words.map((word) => wordRow(word, view)));
  return html("div", { class: classes({ frame: true, chosen: isChosen }) }, title, words);
}

/** @param {Word} word @param {View} view */
function wordRow(word, view) {
  const slot = word.index === undefined ? word.role : `${word.role} ${word.index}`;
  const name = word.role === "link" ? word.name : [span("faint", slot), " ", html("b", {}, word.name)];
  return html(
    "div",
    { class: classes({ word: true, [word.role]: true, changed: word.was, dead: word.type === "dead" }) },
    span("place", word.place),
    span("name", name),
    valueOf(word, view),
  );
}

/** A word's or a field's value. A reference leads to its object. @param {Value} value @param {View} view */
export function valueOf({ type, value, object, class: className, was }, view) {
  const text = [was && span("was", `was ${was}`), value, " ", span("type", className ? simpleName(className) : type)];
  if (object === undefined) return html("span", { class: "value", title: value }, text);
  const click = () => view.change({ objectId: object, panelId: "heap" });
  return html("button", { class: "value reference", title: className, "aria-pressed": object === view.objectId, click }, text);
}
