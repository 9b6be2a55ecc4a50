// The code cache: its blocks to scale, wrapped like lines of text, and a list of the nmethods.
import { classes, fill, html, more, note, rem, span } from "viewer/dom.js";
import { address, bytes, count, percent, slug } from "viewer/format.js";

const STATES = ["in use", "disconnected", "not entrant", "zombie", "marked for reclamation", "hole"];
const ROWS = 3;
let mostListed = 40;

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
    fill(box, heading(cache), map(cache, (1.6 * box.clientWidth) / rem()), html("ul", { class: "legend" }, legend), list(cache, view));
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

/** A cache that is mostly empty is shown only as far as it is used. @param {CodeCache} cache @param {number} letters */
function map({ blocks, capacity, sweep_cursor }, letters) {
  const last = blocks.findLast(({ state }) => state !== "hole") ?? { start: 0, size: capacity };
  const extent = Math.min(capacity, 2 ** Math.ceil(Math.log2(last.start + last.size)));
  const length = extent / ROWS;
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const start = row * length;
    const hasCursor = sweep_cursor !== null && Math.min(ROWS - 1, Math.floor(sweep_cursor / length)) === row;
    const cursor = hasCursor && html("div", { class: "cursor", style: `--at:min(100%,${percent(sweep_cursor - start, length)})` }, span("", "sweeper"));
    return html("div", { class: "extent" }, blocks.map((block) => piece(block, start, length, letters)), cursor);
  });
  return html("div", { class: "map" }, rows, extent < capacity && note(`The first ${bytes(extent)}.`));
}

/** The part of a block that lies in one row. @param {Block} block @param {number} start @param {number} length @param {number} letters That fit in a row. */
function piece(block, start, length, letters) {
  const from = Math.max(block.start, start);
  const size = Math.min(block.start + block.size, start + length) - from;
  if (size <= 0) return null;
  const isHole = block.state === "hole";
  const share = size / length;
  const label = isHole ? bytes(block.size) : `${block.compile_id} ${block.name}`;
  const fits = (/** @type {string} */ text) => text.length + 2 < share * letters;
  const text = [label, String(block.compile_id ?? label)].find(fits);
  return html(
    "div",
    {
      class: `block ${slug(block.state)}`,
      style: `left:${percent(from - start, length)};width:${percent(size, length)}`,
      title: `${block.name ?? ""} ${block.state}, ${bytes(block.size)} at ${address(block.start)}`,
    },
    text && span("", text),
  );
}

/** What has just changed comes first, then what is on its way out, and the JDK's last.
 * @param {CodeCache} cache @param {import("viewer/view.js").View} view */
function list({ blocks, blocks_omitted = 0 }, view) {
  const before = new Map(view.previousStop?.code_cache?.blocks.map(({ compile_id, state }) => [compile_id, state]));
  const isFresh = (/** @type {Block} */ block) => before.get(block.compile_id) !== block.state;
  const rank = (/** @type {Block} */ block) => (isFresh(block) ? 0 : block.state === "in use" ? 2 : 1);
  const nmethods = blocks.filter(({ state }) => state !== "hole");
  const listed = nmethods.sort((a, b) => rank(a) - rank(b) || Number(a.is_jdk) - Number(b.is_jdk)).slice(0, mostListed);
  const { stop } = view;
  const showMore = () => {
    mostListed = Infinity;
    if (blocks_omitted > 0 && view.canAsk) view.commands?.ask("codecache --all", (cache) => (stop.code_cache = cache));
    view.draw();
  };
  const others = nmethods.length - listed.length + (view.canAsk ? blocks_omitted : 0);
  return [
    ...listed.map((block) => row(block, isFresh(block), view)),
    others > 0 && more("more-nmethods", `Show ${count(others, "other")}`, showMore),
    blocks_omitted > 0 && note(`The map lacks the last ${count(blocks_omitted, "block")}, which are beyond what a stop keeps.`),
  ];
}

/** @param {Block} block @param {boolean} isFresh @param {import("viewer/view.js").View} view */
function row({ compile_id, name, osr_bci = -1, state, size, why }, isFresh, view) {
  const open = () => view.change({ panelId: "compiler", compileId: compile_id });
  const title = html("button", { id: `nmethod-${compile_id}`, class: "link-to", title: "Show its code", click: open }, name, osr_bci >= 0 && ` @${osr_bci}`);
  return html(
    "div",
    { class: classes({ nmethod: true, fresh: isFresh }) },
    span("place", String(compile_id)),
    span(`block ${slug(state)}`),
    html("p", {}, title, ` ${state}`, why && span("faint", `: ${why}`)),
    span("place", bytes(size)),
    followButton(compile_id, view),
  );
}

/** A breakpoint on the nmethod, or in an exported file, a jump to its next stop. @param {number | undefined} id @param {import("viewer/view.js").View} view */
function followButton(id, view) {
  const { commands, recording, position } = view;
  const existing = view.breakpoints.find(({ on }) => on === `nmethod ${id}`);
  const click = () => {
    if (commands) return commands.run(existing ? `delete ${existing.id}` : `break nmethod ${id}`);
    const next = recording.stops.find(({ number, compile_id }) => number > position && compile_id === id);
    if (next) view.goTo(next.number);
    else view.say(`No later stop is about nmethod ${id}.`);
  };
  const title = commands ? `Stop whenever something happens to nmethod ${id}` : `The next stop about nmethod ${id}`;
  return html("button", { id: `follow-${id}`, class: commands ? "watch" : "more", title, "aria-label": title, "aria-pressed": commands ? String(Boolean(existing)) : undefined, click }, !commands && "next");
}
