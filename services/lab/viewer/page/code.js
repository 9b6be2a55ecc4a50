// The chosen frame's source and bytecode, whole, and scrolled to where it stands.
import { byId, classes, fill, html, isOutdated, more, note, reveal, span } from "viewer/dom.js";

/** @typedef {import("viewer/view.js").View} View */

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

/** The frame whose source stays on show when no Java code is running. @type {Frame | undefined} */
let lastWithSource;

/** @param {View} view */
export function drawCode(view) {
  const { frame, recording } = view;
  fill(byId("method"), frame && [frame.name, span("faint", frame.line ? ` ${frame.file}:${frame.line}` : "")]);
  const place = frame ?? lastWithSource;
  const lines = place && recording.sourceOf(place);
  byId("source").hidden = !lines;
  if (lines) drawSource(lines, (lastWithSource = place), view);
  drawBytecode(view);
}

/** @param {string[]} lines @param {Frame} frame @param {View} view */
function drawSource(lines, frame, view) {
  const listing = byId("source");
  const isNew = isOutdated(listing, lines);
  if (isNew) fill(listing, lines.map((text, i) => html("div", { "data-line": i + 1 }, gutter(frame, i + 1, view), sourceLine(text))));
  const row = (/** @type {number | null} */ line) => listing.children[(line ?? 0) - 1];

  for (const marked of listing.querySelectorAll(".gutter[aria-pressed=true]")) marked.ariaPressed = "false";
  for (const { on } of view.breakpoints) {
    const line = breakpointLine(on, frame);
    if (line) row(line)?.firstElementChild?.setAttribute("aria-pressed", "true");
  }
  // The reader may have scrolled away to set a breakpoint, and stays there until the run moves.
  if (!isOutdated(byId("method"), view.frame, listing.clientHeight) && !isNew) return;
  listing.querySelector(".current")?.classList.remove("current");
  if (view.frame) row(frame.line)?.classList.add("current");
  if (view.commands) makeTabStop(row(frame.line) ?? row(1));
  reveal(listing, ".current");
}

/** @param {string} on Such as "line Race.java:21". @param {Frame} frame */
function breakpointLine(on, { file, source }) {
  const [, name, line] = on.match(/^line (.*):(\d+)$/) ?? [];
  return name === file || name === source ? Number(line) : null;
}

/** The line numbers are one stop for Tab, and the arrows go between them. @param {Element | null | undefined} row */
function makeTabStop(row) {
  const button = /** @type {HTMLElement | null | undefined} */ (row?.firstElementChild);
  if (!button) return null;
  byId("source").querySelector(".gutter[tabindex='0']")?.setAttribute("tabindex", "-1");
  button.tabIndex = 0;
  return button;
}

/** @param {Frame} frame @param {number} line @param {View} view */
function gutter(frame, line, view) {
  const { commands } = view;
  if (!commands) return span("gutter", String(line));
  const click = () =>
    commands.run(() => {
      const existing = view.breakpoints.find(({ on }) => breakpointLine(on, frame) === line);
      return existing ? `delete ${existing.id}` : `break ${frame.source ?? frame.file}:${line}`;
    });
  const keydown = (/** @type {KeyboardEvent} */ event) => {
    const distance = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
    if (!distance) return;
    event.preventDefault();
    makeTabStop(byId("source").children[line - 1 + distance])?.focus();
  };
  // After a click the arrows still move the run.
  const mousedown = (/** @type {Event} */ event) => event.preventDefault();
  return html("button", { class: "gutter", tabindex: -1, title: "Set or delete a breakpoint", click, keydown, mousedown }, String(line));
}

/** The indentation has a column of its own, so that a long line wraps below its own start. @param {string} text */
export function sourceLine(text) {
  const code = text.trimStart();
  return [span("indent", text.slice(0, text.length - code.length)), span("wrapped", highlight(code))];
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

/** @param {View} view */
function drawBytecode(view) {
  const { frame, thread, stop } = view;
  const listing = byId("bytecode");
  const question = `code ${thread?.id} ${frame && thread?.frames.indexOf(frame)}`;
  /** @type {Method["code"]} */
  const code = view.recording.methods.get(frame?.method ?? "")?.code ?? stop.answers?.[question]?.data?.code;
  if (!frame || !code) {
    isOutdated(listing);
    const canFetch = frame && frame.tier !== "native" && view.canAsk;
    const remark = note(frame ? `No bytecode was recorded for this ${frame.tier} frame.` : "No Java code is running.");
    fill(listing, canFetch ? more("fetch-code", "Show this frame's bytecode", () => view.commands?.ask(question, () => {})) : remark);
    return;
  }
  const isNew = isOutdated(listing, code);
  if (isNew) fill(listing, code.map((bytecode) => html("div", {}, bytecodeParts(bytecode))));
  if (!isOutdated(byId("code"), frame, listing.clientHeight) && !isNew) return;
  code.forEach(({ bci, line }, i) => {
    const style = classes({ current: bci === frame.bci, "same-line": line !== null && line === frame.line });
    if (listing.children[i].className !== style) listing.children[i].className = style;
  });
  reveal(listing, ".current");
}

/** @param {Bytecode} bytecode */
export function bytecodeParts({ bci, text, is_poll }) {
  const [opcode] = text.split(" ", 1);
  return [span("gutter", String(bci)), span("wrapped", html("b", {}, opcode), text.slice(opcode.length).replace(PACKAGE, "$1"), is_poll && span("poll", "poll"))];
}
