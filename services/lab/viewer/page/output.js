// What the program has printed up to this stop, with the newest part marked.
import { byId, classes, fill, span } from "viewer/dom.js";
import { bytes } from "viewer/format.js";
import { countBefore } from "viewer/recording.js";

const MOST_CHARACTERS = 8000;

/** @param {import("viewer/view.js").View} view */
export function drawOutput({ recording: { printing }, position }) {
  const newestFirst = [];
  let room = MOST_CHARACTERS;
  for (let i = countBefore(printing, ({ number }) => number <= position) - 1; i >= 0 && room > 0; i--) {
    const { output, output_omitted, number } = printing[i];
    for (let j = output.length - 1; j >= 0 && room > 0; j--) {
      const { stream, text } = output[j];
      newestFirst.push(span(classes({ error: stream === "err", fresh: number === position }), text.slice(-room)));
      room -= text.length;
    }
    if (room <= 0) newestFirst.push(span("faint", "[earlier output is shown at earlier stops]\n"));
    else if (output_omitted) newestFirst.push(span("faint", `[${bytes(output_omitted)} not recorded]\n`));
  }
  const box = fill(byId("printed"), newestFirst.reverse());
  box.scrollTop = box.scrollHeight;
}
