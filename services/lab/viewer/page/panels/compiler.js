// What the compiler knew about a method, and what it made of it. The VM is asked for both, and an
// exported file has the answers from the stop at which each nmethod was compiled.
import { fill, html, isOutdated, more, note, span } from "viewer/dom.js";
import { bytes, count, number, percent } from "viewer/format.js";
import { linkedListings } from "viewer/panels/listings.js";

/** @typedef {import("viewer/view.js").View} View */

let showsProfile = false;
const bar = html("div", { class: "compiler-bar" });
const content = html("div", { class: "compiler-content" });

/** @type {import("viewer/inspector.js").Panel} */
export const compilerPanel = {
  id: "compiler",
  title: "Compiler",
  key: "i",
  isAvailable: ({ stop }) => Boolean(stop?.code_cache),
  draw(box, view) {
    if (!box.hasChildNodes()) fill(box, bar, content);
    const { stop, frame } = view;
    const nmethods = (stop.code_cache?.blocks ?? []).filter(({ compile_id }) => compile_id !== undefined);
    const id = view.compileId ?? stop.compile_id ?? frame?.compile_id ?? nmethods.findLast(({ name }) => name === frame?.name)?.compile_id;
    const isProfile = showsProfile || id === undefined;
    if (isOutdated(bar, JSON.stringify(nmethods), id, view.compileId, isProfile, frame?.name)) fill(bar, chooser(nmethods, id, view), modes(isProfile, id, view));
    if (id === undefined && !frame) {
      isOutdated(content);
      return void fill(content, note("Choose an nmethod, or a stop at which Java code is running."));
    }
    const question = `${isProfile ? "profile" : "ir"} ${id ?? frame?.name}`;
    const { answer, asOf } = findAnswer(question, isProfile && view.commands !== null, view);
    // For an earlier stop, after the end, or for the JDK's code, the VM has to run the program again. That is done only on request.
    const needsReplay = !view.isAtLastStop || stop.kind === "exit" || (!isProfile && nmethods.some(({ compile_id, is_jdk }) => compile_id === id && is_jdk));
    if (!answer && view.canAsk && !needsReplay) view.commands?.ask(question);
    if (!isOutdated(content, answer ?? stop, question, isProfile && asOf === view.position, !answer && view.activity)) return;
    if (!answer) fill(content, missing(question, needsReplay, view));
    else if (!answer.ok) fill(content, note(answer.text), more("ask-again", "Ask again", () => view.commands?.ask(question)));
    else if (!isProfile) fill(content, linkedListings(answer.data));
    else fill(content, asOf !== view.position && note(`As of stop ${asOf}.`), profile(answer.data));
  },
};

/** An nmethod's code never changes, but a profile does. @param {string} question @param {boolean} mustBeFresh @param {View} view */
function findAnswer(question, mustBeFresh, { recording, position }) {
  for (let asOf = position; asOf >= (mustBeFresh ? position : 0); asOf--) {
    const answer = recording.stops[asOf].answers?.[question];
    if (answer && (answer.ok || asOf === position)) return { answer, asOf };
  }
  return {};
}

/** @param {string} question @param {boolean} needsReplay @param {View} view */
function missing(question, needsReplay, view) {
  if (!view.commands) return note("This file has the compiler's work only for the program's first nmethods, from the stop at which each was compiled.");
  if (view.activity !== "stopped") return note("The VM can be asked while it is at a stop.");
  if (!needsReplay) return note("Asking the VM…");
  return more("ask-compiler", "Run the program again up to this stop, and ask", () => view.commands?.ask(question));
}

/** @param {Block[]} nmethods @param {number | undefined} id @param {View} view */
function chooser(nmethods, id, view) {
  const title = (/** @type {Block} */ { compile_id, name, osr_bci = -1 }) => `${compile_id} ${name}${osr_bci >= 0 ? ` @${osr_bci}` : ""}`;
  const option = (/** @type {Block} */ block) => html("option", { value: block.compile_id, selected: block.compile_id === view.compileId }, title(block));
  const automatic = nmethods.find(({ compile_id }) => compile_id === id);
  const isGone = view.compileId !== null && !automatic;
  const change = (/** @type {{target: HTMLSelectElement}} */ { target }) => view.change({ compileId: target.value ? Number(target.value) : null });
  return html(
    "select",
    { id: "nmethod", "aria-label": "The nmethod", change },
    html("option", { value: "" }, view.compileId === null ? `Here: ${automatic ? title(automatic) : (view.frame?.name ?? "nothing")}` : "Whatever the stop is about"),
    isGone && html("option", { value: id, selected: true }, `${id}, not in the cache`),
    nmethods.toSorted((a, b) => Number(a.is_jdk) - Number(b.is_jdk)).map(option),
  );
}

/** @param {boolean} isProfile @param {number | undefined} id @param {View} view */
function modes(isProfile, id, view) {
  const mode = (/** @type {string} */ title, /** @type {boolean} */ wantsProfile) => {
    const click = () => {
      showsProfile = wantsProfile;
      view.draw();
    };
    const disabled = !wantsProfile && id === undefined;
    return html("button", { id: `show-${title.toLowerCase()}-of-method`, "aria-pressed": String(wantsProfile === isProfile), disabled, click }, title);
  };
  return html("div", { class: "tools" }, mode("Profile", true), mode("Code", false));
}

/** @param {Profile} data */
function profile({ name, state, heat, threshold, invalidations, sites, compilations }) {
  const counters = `Heat ${number(heat)}, which is its calls plus a tenth of its loops' rounds; the threshold is ${number(threshold)}.`;
  const losses = invalidations > 0 ? ` Its code has been thrown away ${count(invalidations, "time")}.` : "";
  return [
    html("h3", {}, name, span("faint", ` ${state}`)),
    note(counters + losses),
    ...(sites.length > 0 ? sites.map(site) : [note("No branch or call has been profiled.")]),
    ...compilations.map(compilation),
  ];
}

/** @param {ProfiledSite} data */
function site({ bci, line, text, count, taken, receivers = [], lost_bets }) {
  const shares = taken === undefined ? receivers.map((receiver) => /** @type {const} */ ([receiver.class, receiver.count])) : [/** @type {const} */ (["taken", taken]), /** @type {const} */ (["not taken", count - taken])];
  return html(
    "section",
    { class: "entry site" },
    html("div", { class: "pair" }, html("code", {}, `${bci} `, html("b", {}, text)), span("faint", line !== null && `line ${line}, `, `${number(count)}×`)),
    count > 0 && shares.map(([label, part]) => html("div", { class: "pair share", style: `--share:${percent(part, count)}` }, span("", label), span("", number(part)))),
    lost_bets.length > 0 && html("p", { class: "error" }, `Lost here: ${lost_bets.join(", ")}`, span("faint", ". Each of these divided the counts by 8, so that what comes next weighs more.")),
  );
}

/** @param {Compilation} data */
function compilation({ compile_id, osr_bci, state, size, inlining, bets, dependencies }) {
  const list = (/** @type {string} */ title, /** @type {HTMLElement[]} */ items) => (items.length > 0 ? [html("h4", {}, title), html("ul", {}, items)] : []);
  const call = (/** @type {Compilation["inlining"][0]} */ { depth, bci, callee, size, is_inlined, reason }) =>
    html("li", { style: `margin-left:${depth * 1.2}rem` }, span(is_inlined ? "literal" : "error", is_inlined ? "✓ " : "✗ "), html("b", {}, callee), span("faint", ` at ${bci}, ${bytes(size)}${reason && `: ${reason}`}`));
  const bet = (/** @type {Compilation["bets"][0]} */ { bet, loses_if, method, bci, line }) =>
    html("li", {}, html("b", {}, bet), ` in ${method} at ${bci}${line === null ? "" : ` (line ${line})`}`, span("faint", `: lost if ${loses_if}`));
  return html(
    "section",
    { class: "compilation" },
    html("h3", {}, `nmethod ${compile_id}`, span("faint", ` ${osr_bci >= 0 ? `for the loop at ${osr_bci}, ` : ""}${state}, ${bytes(size)}`)),
    list("Inlining", inlining.map(call)),
    list("Bets", bets.map(bet)),
    list("Depends on", dependencies.map((method) => html("li", {}, html("b", {}, method), span("faint", " not being overridden")))),
  );
}
