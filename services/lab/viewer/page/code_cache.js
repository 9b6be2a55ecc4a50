// The code cache: its blocks to scale, wrapped like lines of text, and a list of the nmethods.
import { classes, fill, html, note, span } from "viewer/dom.js";
import { address, bytes, count, percent, slug } from "viewer/format.js";

const STATES = ["in use", "disconnected", "not entrant", "zombie", "marked for reclamation", "hole"];
const ROWS = 3;
const MOST_LISTED = 40;

/** @type {import("viewer/inspector.js").Panel} */
export const codeCachePanel = {
  id: "code-cache",
  title: "Code cache",
  draw(box, view) {
    const cache = view.stop.code_cache;
    if (!cache?.blocks.length) {
      fill(box, note("The code cache is empty: nothing is compiled."));
      return;
    }
    const legend = STATES.map((state) => html("li", {}, span(`block ${slug(state)}`), state));
    fill(box, heading(cache), map(cache), html("ul", { class: "legend" }, legend), list(cache, view));
  },
};

/** @param {CodeCache} cache */
function heading({ used, capacity, largest_hole, traversal, is_compiler_stopped }) {
  return html(
    "h3",
    {},
    `${bytes(used)} of ${bytes(capacity)}`,
    span("faint", ` largest hole ${bytes(largest_hole)} · sweep ${traversal}`),
    is_compiler_stopped && span("badge awaited", "compiler stopped"),
  );
}

/** A cache that is mostly empty is shown only as far as it is used. @param {CodeCache} cache */
function map({ blocks, capacity, sweep_cursor }) {
  const last = blocks.findLast(({ state }) => state !== "hole") ?? { start: 0, size: capacity };
  const extent = Math.min(capacity, 2 ** Math.ceil(Math.log2(last.start + last.size)));
  const length = extent / ROWS;
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const start = row * length;
    const hasCursor = sweep_cursor !== null && Math.min(ROWS - 1, Math.floor(sweep_cursor / length)) === row;
    const cursor = hasCursor && html("div", { class: "cursor", style: `left:min(100%,${percent(sweep_cursor - start, length)})` }, span("", "sweeper"));
    return html("div", { class: "extent" }, blocks.map((block) => piece(block, start, length)), cursor);
  });
  return html("div", { class: "map" }, rows, extent < capacity && note(`The first ${bytes(extent)}.`));
}

/** The part of a block that lies in one row. @param {Block} block @param {number} start @param {number} length */
function piece(block, start, length) {
  const from = Math.max(block.start, start);
  const size = Math.min(block.start + block.size, start + length) - from;
  if (size <= 0) return null;
  const isHole = block.state === "hole";
  const share = size / length;
  const label = isHole ? share > 0.12 && bytes(block.size) : share > 0.05 && `${block.compile_id} ${share > 0.2 ? block.name : ""}`;
  return html(
    "div",
    {
      class: `block ${slug(block.state)}`,
      style: `left:${percent(from - start, length)};width:${percent(size, length)}`,
      title: `${block.name ?? ""} ${block.state}, ${bytes(block.size)} at ${address(block.start)}`,
    },
    label && span("", label),
  );
}

/** What has just changed comes first, then what is on its way out, and the JDK's last.
 * @param {CodeCache} cache @param {import("viewer/view.js").View} view */
function list({ blocks, blocks_omitted = 0 }, { previousStop }) {
  const before = new Map(previousStop?.code_cache?.blocks.map(({ compile_id, state }) => [compile_id, state]));
  const isFresh = (/** @type {Block} */ block) => before.get(block.compile_id) !== block.state;
  const rank = (/** @type {Block} */ block) => (isFresh(block) ? 0 : block.state === "in use" ? 2 : 1);
  const nmethods = blocks.filter(({ state }) => state !== "hole");
  const listed = nmethods.sort((a, b) => rank(a) - rank(b) || Number(a.is_jdk) - Number(b.is_jdk)).slice(0, MOST_LISTED);
  const others = nmethods.length - listed.length + blocks_omitted;
  return [...listed.map((block) => row(block, isFresh(block))), others > 0 && note(`and ${count(others, "other")}`)];
}

/** @param {Block} block @param {boolean} isFresh */
function row({ compile_id, name, osr_bci = -1, state, size, why }, isFresh) {
  return html(
    "div",
    { class: classes({ nmethod: true, fresh: isFresh }) },
    span("place", String(compile_id)),
    span(`block ${slug(state)}`),
    html("p", {}, html("b", {}, name, osr_bci >= 0 && ` @${osr_bci}`), ` ${state}`, why && span("faint", `: ${why}`)),
    span("place", bytes(size)),
  );
}
