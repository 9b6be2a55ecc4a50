// The panels that are mostly text: events, the commands' replies, and a lab's handout.
import { classes, fill, html, note, span } from "viewer/dom.js";
import { count, number } from "viewer/format.js";

/** @typedef {import("viewer/inspector.js").Panel} Panel */

const MOST_EVENTS = 60;

const filter = /** @type {HTMLInputElement} */ (
  html("input", { id: "event-filter", type: "search", placeholder: "Filter by name or text", "aria-label": "Filter" })
);
const eventList = html("div", { class: "event-list" });

/** @type {Panel} */
export const eventsPanel = {
  id: "events",
  title: "Events",
  draw(box, view) {
    if (!box.hasChildNodes()) fill(box, filter, eventList);
    filter.oninput = view.draw;
    const rows = latestEvents(view, filter.value.toLowerCase());
    fill(eventList, rows.length > 0 ? rows : note("No such event so far."));
  },
};

/** The newest first. @param {import("viewer/view.js").View} view @param {string} wanted */
function latestEvents({ recording, position }, wanted) {
  const rows = [];
  for (let i = position; i >= 0 && rows.length < MOST_EVENTS; i--) {
    const { events, events_omitted } = recording.stops[i];
    for (const { tick, name, text } of [...events].reverse()) {
      if (rows.length >= MOST_EVENTS || !(name.toLowerCase().includes(wanted) || text.toLowerCase().includes(wanted))) continue;
      const style = classes({ event: true, fresh: i === position });
      rows.push(html("div", { class: style }, span("place", number(tick)), html("p", {}, html("b", {}, name), " ", text)));
    }
    if (events_omitted) rows.push(note(`${count(events_omitted, "event")} not recorded`));
  }
  return rows;
}

/** @type {Panel} */
export const consolePanel = {
  id: "console",
  title: "Console",
  isAvailable: (view) => view.execute !== null,
  draw(box, { replies }) {
    const entries = replies.map(({ command, ok, text }) =>
      html("pre", { class: !ok && "error" }, html("b", {}, `(lab) ${command}\n`), text),
    );
    fill(box, entries.length > 0 ? entries : note("Replies to commands appear here. Type help below."));
    box.lastElementChild?.scrollIntoView({ block: "nearest" });
  },
};

/** @type {Panel} */
export const handoutPanel = {
  id: "handout",
  title: "Handout",
  isAvailable: (view) => view.run.handout !== "",
  draw(box, { run }) {
    if (box.hasChildNodes()) return;
    // The only markup that the page parses. It is the lab's, and the page's policy runs no script in it.
    fill(box, [...new DOMParser().parseFromString(run.handout, "text/html").body.childNodes]);
  },
};
