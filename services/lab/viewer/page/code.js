// The chosen frame's source and bytecode, around the place where it stands.
import { byId, classes, fill, html, note, reveal, span } from "viewer/dom.js";

/** Rows on either side of the current one. A longer listing is cut there. */
const CONTEXT = 150;
const PACKAGE = /^( )(?:[a-z]\w*\.)+(?=[A-Z])/;
const KEYWORDS =
  "abstract boolean break byte case catch char class continue default do double else enum extends false " +
  "final finally float for if implements import instanceof int interface long new null package private " +
  "protected public record return short static super switch synchronized this throw throws true try var " +
  "void volatile while";
const TOKEN = new RegExp(
  String.raw`(//.*|/\*.*?(?:\*/|$)|^\s*\*.*)|("(?:[^"\\]|\\.)*"|\b\d[\w.]*)|\b(${KEYWORDS.replaceAll(" ", "|")})\b`,
  "g",
);

/** Which rows the source listing holds, so that a step need not build them again. */
let shownRows = "";

/** @param {import("viewer/view.js").View} view */
export function drawCode(view) {
  const { frame, recording } = view;
  const lines = recording.sources.get(frame?.file ?? "");
  const code = recording.methods.get(frame?.method ?? "")?.code;
  fill(byId("method"), frame && [frame.name, span("faint", frame.line ? ` ${frame.file}:${frame.line}` : "")]);
  byId("source").hidden = !lines;
  if (frame && lines) drawSource(lines, frame, view);

  const bytecode = byId("bytecode");
  if (frame && code) fill(bytecode, instructions(code, frame));
  else fill(bytecode, note(frame ? `No bytecode was recorded for this ${frame.tier} frame.` : "No Java code is running."));
  reveal(bytecode, ".current");
}

/** @param {string[]} lines @param {Frame} frame @param {import("viewer/view.js").View} view */
function drawSource(lines, frame, view) {
  const { file, line } = frame;
  const listing = byId("source");
  const rows = lines.length <= CONTEXT ? `${file}` : `${file}:${line}`;
  if (shownRows !== rows) fill(listing, source(lines, frame, view));
  shownRows = rows;
  listing.querySelector(".current")?.classList.remove("current");
  listing.querySelector(`[data-line="${line}"]`)?.classList.add("current");
  reveal(listing, ".current");
}

/** @param {string[]} lines @param {Frame} frame @param {import("viewer/view.js").View} view */
function source(lines, { file, line }, { execute }) {
  const first = Math.max(0, (line ?? 0) - CONTEXT);
  return lines.slice(first, (line ?? 0) + CONTEXT).map((text, i) => {
    const number = first + i + 1;
    const breaks = execute ? { title: "Break here", click: () => execute(`break ${file}:${number}`) } : {};
    return html("div", { "data-line": number }, html("span", { class: "gutter", ...breaks }, String(number)), highlight(text));
  });
}

/** @param {string} text */
function highlight(text) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    parts.push(text.slice(end, match.index), span(match[1] ? "comment" : match[2] ? "literal" : "keyword", match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

/** @param {NonNullable<Method["code"]>} code @param {Frame} frame */
function instructions(code, frame) {
  const current = code.findIndex(({ bci }) => bci === frame.bci);
  return code.slice(Math.max(0, current - CONTEXT), current + CONTEXT).map(({ bci, line, text, is_poll }) => {
    const [opcode] = text.split(" ", 1);
    return html(
      "div",
      { class: classes({ current: bci === frame.bci, "same-line": line !== null && line === frame.line }) },
      span("gutter", String(bci)),
      html("b", {}, opcode),
      text.slice(opcode.length).replace(PACKAGE, "$1"),
      is_poll && span("poll", "poll"),
    );
  });
}
