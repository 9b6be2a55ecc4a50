// What the program has printed up to this stop, with the newest part marked, and its input.
import { byId, classes, fill, isOutdated, more, span } from "viewer/dom.js";
import { bytes } from "viewer/format.js";
import { countBefore } from "viewer/recording.js";

/** @typedef {import("viewer/view.js").View} View */

/** Laying out more takes longer than a step, so the rest waits until it is asked for. */
let mostCharacters = 12_000;

/** @param {View} view */
export function drawOutput(view) {
  drawInput(view);
  const { recording, position, stop, isAtLastStop } = view;
  const end = countBefore(recording.printing, ({ number }) => number <= position);
  const latest = recording.printing[end - 1];
  const live = isAtLastStop && view.isRunning ? view.printing : null;
  const box = byId("printed");
  if (!isOutdated(box, latest, latest === stop, live, mostCharacters)) return;

  const newestFirst = [];
  let room = mostCharacters;
  for (let i = end - (live ? 0 : 1); i >= 0 && room >= 0; i--) {
    const source = i === end && live ? live : recording.printing[i];
    for (let j = source.output.length - 1; j >= 0 && room >= 0; j--) {
      const { stream, text } = source.output[j];
      const style = classes({ error: stream === "err", typed: stream === "in", fresh: source === (live ?? stop) });
      newestFirst.push(span(style, text.length <= room ? text : lastLines(text, room)));
      room -= text.length;
    }
    if (room < 0 || !source.output_omitted) continue;
    const fate = source === live ? "before this; pause to see more of it" : "were printed here, and are more than a stop keeps";
    newestFirst.push(span("faint", `[${bytes(source.output_omitted)} ${fate}]\n`));
  }
  const showMore = () => {
    const fromEnd = box.scrollHeight - box.scrollTop;
    mostCharacters *= 10;
    view.draw();
    box.scrollTop = box.scrollHeight - fromEnd;
    box.focus();
  };
  fill(box, room < 0 && more("earlier-output", "Show earlier output", showMore), newestFirst.reverse());
  box.scrollTop = box.scrollHeight;
}

/** At most so many characters, from the start of a line if one begins there. @param {string} text @param {number} most */
function lastLines(text, most) {
  const end = text.slice(text.length - most);
  return end.slice(end.slice(0, -1).indexOf("\n") + 1).replace(/^[\uDC00-\uDFFF]/, "");
}

/** It stays while the program deals with a line, since the next may be half typed. @param {View} view */
function drawInput({ activity, commands, isRunning }) {
  const form = byId("input");
  const line = /** @type {HTMLInputElement} */ (byId("input-line"));
  const isNew = form.hidden && activity === "waiting for input";
  if (!isRunning && !form.hidden) line.blur();
  form.hidden = !isRunning || (form.hidden && !isNew);
  if (!isNew || !commands) return;
  const send = (/** @type {string | null} */ text) => commands.server.type(text).catch((error) => commands.view.say(error.message, true));
  form.onsubmit = (event) => {
    event.preventDefault();
    send(line.value);
    line.value = "";
  };
  byId("end-input").onclick = () => send(null);
  line.focus();
  byId("printed").scrollTop = byId("printed").scrollHeight;
}
