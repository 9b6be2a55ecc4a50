// A compiled frame, beside the interpreter's frames that were made from it. Pointing at a value in
// one lights up the same value in the other.
import { fill, html, note, span } from "viewer/dom.js";
import { bytes, count } from "viewer/format.js";
import { wordRows } from "viewer/values.js";

/** @type {import("viewer/inspector.js").Panel} */
export const deoptimizationPanel = {
  id: "deoptimization",
  title: "Deopt",
  key: "d",
  isAvailable: ({ stop }) => Boolean(stop?.deoptimization),
  draw(box, view) {
    const { deoptimization, threads, thread: subject } = view.stop;
    if (!deoptimization) return;
    const { compile_id, name, frame_size, why, scopes } = deoptimization;
    const frames = threads.find(({ id }) => id === subject)?.frames ?? [];
    const frame = (/** @type {string} */ style, /** @type {string} */ title, /** @type {string} */ remark, /** @type {Word[] | undefined} */ words, /** @type {number} */ i) =>
      html("div", { class: `frame ${style}` }, html("header", {}, html("b", {}, title), span("tier", remark)), words ? wordRows(words, `${style}-${i}`, view) : note("Its words were not recorded."));
    const pairs = scopes.map((scope, i) =>
      html(
        "div",
        { class: "scope", pointerover: lightUp, focusin: lightUp },
        frame("before", scope.name, i < scopes.length - 1 ? "inlined" : "compiled", scope.words, i),
        span("becomes", "→"),
        frame("after", frames[i]?.name ?? scope.name, `interpreted, at bytecode ${scope.bci}`, frames[i]?.words, i),
      ),
    );
    fill(
      box,
      html("h3", {}, `nmethod ${compile_id}, ${name}`, span("faint", ` ${why}`)),
      note(`One compiled frame of ${bytes(frame_size)} became ${count(scopes.length, "interpreter frame")}. Callers are above.`),
      pairs.reverse(),
    );
  },
};

/** @param {{target: Element, currentTarget: Element}} event */
function lightUp({ target, currentTarget: scope }) {
  const slot = target.closest(".word")?.getAttribute("data-slot");
  for (const word of scope.parentElement?.querySelectorAll(".word") ?? []) {
    word.classList.toggle("lit", Boolean(slot) && scope.contains(word) && word.getAttribute("data-slot") === slot);
  }
}
