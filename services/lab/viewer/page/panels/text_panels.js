// The panels that are mostly text: events, the commands' replies, and a lab's handout.
import { classes, fill, html, isOutdated, more, note, span } from "viewer/dom.js";
import { count, number } from "viewer/format.js";

/** @typedef {import("viewer/inspector.js").Panel} Panel */

const MOST_FIXED_LETTERS = 30;

let mostEvents = 60;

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
    if (!isOutdated(box, view.stop, filter.value, mostEvents)) return;
    const rows = latestEvents(view, filter.value.toLowerCase());
    fill(eventList, rows.length > 0 ? rows : note("No such event so far."));
  },
};

/** The newest first. @param {import("viewer/view.js").View} view @param {string} wanted */
function latestEvents({ recording, position, draw }, wanted) {
  const rows = [];
  const showMore = () => {
    mostEvents *= 4;
    draw();
  };
  for (let i = position; i >= 0; i--) {
    const { events, events_omitted } = recording.stops[i];
    for (const { tick, name, text } of events.toReversed()) {
      if (!name.toLowerCase().includes(wanted) && !text.toLowerCase().includes(wanted)) continue;
      if (rows.length >= mostEvents) return [...rows, more("earlier-events", "Show earlier events", showMore)];
      const style = classes({ event: true, fresh: i === position });
      rows.push(html("div", { class: style }, span("place", number(tick)), html("p", {}, html("b", {}, name), " ", text)));
    }
    if (events_omitted && rows.length < mostEvents) rows.push(note(`${count(events_omitted, "event")} before stop ${i} were more than a stop keeps.`));
  }
  return rows;
}

/** @type {Panel} */
export const consolePanel = {
  id: "console",
  title: "Console",
  isAvailable: (view) => view.commands !== null,
  draw(box, { replies }) {
    if (!isOutdated(box, replies)) return;
    const entries = replies.map(({ command, ok, text }) =>
      html("pre", { class: !ok && "error" }, html("b", {}, `(lab) ${command}\n`), text.split(/(?<=\n)/).map(consoleLine)),
    );
    fill(box, entries.length > 0 ? entries : note("Replies to commands appear here. Type help below."));
    box.scrollTop = entries.at(-1)?.offsetTop ?? 0;
  },
};

/** A row of a table keeps the columns that fit in the narrowest pane, and the rest wraps. @param {string} line */
function consoleLine(line) {
  const start = line.trimEnd().lastIndexOf("  ", MOST_FIXED_LETTERS);
  return start < 0 ? span("sentence", line) : span("row", span("", line.slice(0, start + 2)), span("sentence", line.slice(start + 2)));
}

/** @type {Panel} */
export const handoutPanel = {
  id: "handout",
  title: "Handout",
  isAvailable: (view) => view.run.handout !== "",
  draw(box, view) {
    if (box.hasChildNodes()) return;
    // The only markup that the page parses. It is the lab's, and the page's policy runs no script in it.
    fill(box, [...new DOMParser().parseFromString(view.run.handout, "text/html").body.childNodes], answerSheet(view));
  },
};

/** An exam's questions. @param {import("viewer/view.js").View} view */
function answerSheet(view) {
  const sheet = view.run.answer_sheet;
  if (!sheet) return [];
  const text = html("pre", { id: "answer-sheet" }, sheet);
  // A page that came by plain HTTP has no clipboard, and leaves the text selected.
  const copy = async () => {
    getSelection()?.selectAllChildren(text);
    const isCopied = await navigator.clipboard?.writeText(sheet).then(() => true, () => false);
    view.say(isCopied ? "Copied." : "The text is selected. Copy it with the keyboard.");
  };
  const href = URL.createObjectURL(new Blob([sheet], { type: "text/plain" }));
  const download = html("a", { id: "download-sheet", class: "button", href, download: "answers.txt" }, "Download answers.txt");
  return [html("p", { class: "actions" }, download, html("button", { id: "copy-sheet", click: copy }, "Copy")), text];
}
