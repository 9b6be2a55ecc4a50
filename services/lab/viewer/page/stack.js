// The chosen thread's stack as it lies in memory: callers above, and the newest word at the bottom.
import { byId, classes, fill, html, isOutdated, more, note, reveal, span } from "viewer/dom.js";
import { count } from "viewer/format.js";
import { wordRows } from "viewer/values.js";

/** @typedef {import("viewer/view.js").View} View */

/** @param {View} view */
export function drawStack(view) {
  const { thread, frame, stop } = view;
  const box = byId("frames");
  fill(byId("stack-owner"), thread?.name, stop.is_stale && span("faint", " before the GC"));
  if (!thread?.frames.length) {
    fill(box, note(thread ? "This thread has no Java frames." : "No thread is left."));
    return;
  }
  fill(box, olderFrames(thread, view), frames(thread, view).reverse());
  if (isOutdated(box, frame, frame?.words, box.clientHeight)) reveal(box, ".chosen");
}

/** @param {Thread} thread @param {View} view */
function olderFrames(thread, view) {
  if (!thread.frames_omitted) return null;
  const amount = count(thread.frames_omitted, "older frame");
  if (!view.canAsk || view.stop.is_stale) return note(`${amount} were not recorded.`);
  const merge = (/** @type {Thread} */ whole) => {
    // An answer numbers its methods in its own way, so their code is asked for frame by frame.
    const isRecorded = (/** @type {Frame} */ frame, /** @type {number} */ i) => thread.frames[i]?.name === frame.name && thread.frames[i].bci === frame.bci;
    thread.frames = whole.frames.map((frame, i) => (isRecorded(frame, i) ? thread.frames[i] : { ...frame, method: "" }));
    thread.frames_omitted = whole.frames_omitted;
  };
  return more("older-frames", `Show ${amount}`, () => view.commands?.ask(`stack ${thread.id} --all`, merge));
}

/** Newest first, with each run of the JDK's frames folded into a line. @param {Thread} thread @param {View} view */
function frames({ frames }, view) {
  const chosen = view.frame;
  const isFolded = (/** @type {Frame | undefined} */ frame) => frame?.is_jdk && !view.showsAll && frame !== chosen;
  const rows = [];
  for (let i = 0; i < frames.length; i++) {
    const first = i;
    if (!isFolded(frames[i])) {
      rows.push(frameBox(frames[i], i, frames[i] === chosen, view));
      continue;
    }
    while (isFolded(frames[i + 1])) i++;
    const text = i > first ? `${frames[i].name} and ${i - first} more of the JDK` : `${frames[i].name} of the JDK`;
    const click = () => {
      view.showsAll = true;
      chooseFrame(first, view);
    };
    rows.push(html("button", { id: `frame-${first}`, class: "folded", click }, text));
  }
  return rows;
}

/** A stop has the words of the newest frames only, and the VM is asked for any others. @param {number} index @param {View} view */
export function chooseFrame(index, view) {
  const { thread } = view;
  const frame = thread?.frames[index];
  if (frame && !frame.words && frame.tier !== "native" && view.canAsk && !view.stop.is_stale) {
    view.commands?.ask(`frame ${thread.id} ${index}`, (/** @type {Frame} */ whole) => (frame.words = whole.words));
  }
  view.change({ frameIndex: index });
}

/** @param {Frame} frame @param {number} index @param {boolean} isChosen @param {View} view */
function frameBox(frame, index, isChosen, view) {
  const title = html(
    "button",
    { id: `frame-${index}`, "aria-expanded": String(isChosen), click: () => chooseFrame(index, view) },
    html("b", {}, frame.name),
    span(`tier ${frame.tier}`, frame.tier),
  );
  const isMissing = !frame.words && frame.tier !== "native" && !view.commands?.isBusy;
  const words = frame.words ? wordRows(frame.words, "word", view) : isMissing && note("Its words were not recorded.");
  return html("div", { class: classes({ frame: true, chosen: isChosen }) }, title, isChosen && words);
}
