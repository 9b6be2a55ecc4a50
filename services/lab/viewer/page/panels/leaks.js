// What keeps objects alive: the chains that `leaks` and `why` answered with, each from its root.
import { fill, html, note, span } from "viewer/dom.js";
import { address, bytes, count } from "viewer/format.js";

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
  isAvailable: (view) => view.commands !== null,
  draw(box, view) {
    // By serial number, since another stop may have taken this one's place.
    const reply = view.replies.findLast(({ serial, data }) => serial === view.stop.serial && data?.chains);
    /** @type {Chain[]} */
    const chains = reply?.data.chains ?? [];
    const hint = "Ask which fields hold the most, or why the chosen object is alive.";
    fill(box, questions(view), chains.length > 0 ? chains.map(drawChain) : note(reply?.text ?? hint));
  },
};

/** @param {View} view */
function questions(view) {
  const { object } = view;
  const commands = object ? ["leaks", `why ${object.id ? `#${object.id}` : address(object.address)}`] : ["leaks"];
  const button = (/** @type {string} */ command, /** @type {number} */ i) =>
    html("button", { id: `question-${i}`, disabled: !view.canAsk, click: () => view.commands?.run(command) }, command);
  return html("p", { class: "actions" }, commands.map(button));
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
