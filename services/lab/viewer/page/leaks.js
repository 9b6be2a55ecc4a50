// What keeps objects alive: the chains that `leaks` and `why` answered with, each from its root.
import { fill, html, note, span } from "viewer/dom.js";
import { bytes, count } from "viewer/format.js";

/** @typedef {import("viewer/view.js").View} View */
/** @typedef {{label: string, count: number, to: string}} Link */
/**
 * @typedef {object} Chain
 * @property {string | null} root Null for garbage.
 * @property {string} target
 * @property {Link[]} links
 * @property {string} [holder] This and the rest come only from `leaks`.
 * @property {string} [site]
 * @property {number} [estimated_size]
 * @property {number} [samples]
 */

/** @type {import("viewer/inspector.js").Panel} */
export const leaksPanel = {
  id: "leaks",
  title: "Leaks",
  isAvailable: (view) => view.execute !== null,
  draw(box, view) {
    const reply = view.replies.filter((each) => each.position === view.position && chainsOf(each)).at(-1);
    const chains = (reply && chainsOf(reply)) ?? [];
    const hint = view.isAtLastStop
      ? "Ask which fields hold the most, or why the chosen object is alive."
      : "The VM can be asked only at the latest stop.";
    fill(box, questions(view), chains.length > 0 ? chains.map(drawChain) : note(reply?.text ?? hint));
  },
};

/** @param {Reply} reply */
export function chainsOf({ data }) {
  return /** @type {{chains?: Chain[]} | null | undefined} */ (data)?.chains;
}

/** @param {View} view */
function questions(view) {
  const commands = view.objectId === null ? ["leaks"] : ["leaks", `why #${view.objectId}`];
  const button = (/** @type {string} */ command) =>
    html("button", { disabled: !view.isAtLastStop, click: () => view.execute?.(command) }, command);
  return html("p", { class: "questions" }, commands.map(button));
}

/** @param {Chain} chain */
function drawChain({ root, target, links, holder, site, estimated_size = 0, samples = 0 }) {
  if (root === null) return note(`No root leads to this ${target}: it is garbage.`);
  const hops = links.length > 0 ? links : [{ label: "", count: 1, to: target }];
  const drawHop = (/** @type {Link} */ link) =>
    html(
      "li",
      { class: link.count > 1 && "folded" },
      span(link.label === holder ? "hop holder" : "hop", link.label),
      span("node", link.to),
    );
  return html(
    "section",
    { class: "chain" },
    holder && html("h3", {}, holder, span("faint", ` about ${bytes(estimated_size)}, ${count(samples, "sample")}`)),
    site && note(`allocated at ${site}`),
    html("ol", {}, html("li", {}, span("node root", root)), hops.map(drawHop)),
  );
}
