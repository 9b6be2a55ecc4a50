// One nmethod four ways: source, bytecode, graph and instructions. Every row knows the bytecode that
// it came from, so rows of one source line share a tint, and pointing at a row lights up its kin.
import { bytecodeParts, sourceLine } from "viewer/code.js";
import { fill, html, note, reveal, span } from "viewer/dom.js";
import { linesOf } from "viewer/recording.js";

/** What a row stands for, from coarse to fine. @typedef {{line?: string, bytecode?: string, node?: number}} Origin */

const TINTS = 6;

/** @param {CompiledCode} code */
export function linkedListings(code) {
  const links = new Links(code);
  const graph = links.listing("graph", "Graph");
  const instructions = links.listing("instructions", "Instructions");
  const passes = /** @type {HTMLSelectElement} */ (html("select", { id: "pass", "aria-label": "After which pass" }, code.passes.map(passOption)));
  const all = /** @type {HTMLInputElement} */ (html("input", { id: "all-instructions", type: "checkbox" }));
  const show = () => {
    const isShown = (/** @type {{aside?: string}} */ { aside }) => all.checked || !aside;
    fill(graph, graphRows(code.passes[passes.selectedIndex], isShown, links));
    fill(instructions, instructionRows(code.instructions.filter(isShown), links));
  };
  passes.selectedIndex = code.passes.length - 1;
  passes.onchange = all.onchange = show;
  const column = (/** @type {HTMLElement} */ listing, /** @type {HTMLElement | null} */ tool = null) =>
    html("section", {}, html("h4", {}, listing.ariaLabel, tool), listing);
  show();
  return html(
    "div",
    { class: "listings" },
    column(fill(links.listing("source", "Source"), sourceRows(code, links))),
    column(fill(links.listing("bytecode", "Bytecode"), bytecodeRows(code, links))),
    column(graph, passes),
    column(instructions, html("label", { title: "Also slow paths, padding, and what only a seeded run has" }, all, "All")),
  );
}

class Links {
  /** @type {WeakMap<Element, Origin>} */ #origins = new WeakMap();
  /** @type {HTMLElement[]} */ #listings = [];
  /** @type {Map<string, number>} */ #tints = new Map();
  /** @type {Element | null} */ #pointed = null;

  /** @param {CompiledCode} code */
  constructor({ methods }) {
    this.lines = methods.map(({ code, source }) => new Map(code.map(({ bci, line }) => [bci, line === null ? undefined : `${source}:${line}`])));
  }

  /** @param {At} at @param {number | null} [node] @returns {Origin} */
  origin(at, node) {
    return { line: at ? this.lines[at[0]].get(at[1]) : undefined, bytecode: at?.join(), node: node ?? undefined };
  }

  /** @param {Origin} origin @param {string} style @param {(Node | string | false | undefined)[]} parts */
  row(origin, style, parts) {
    const { line } = origin;
    if (line && !this.#tints.has(line)) this.#tints.set(line, this.#tints.size % TINTS);
    const row = html("div", { class: `${style} ${line ? `tint-${this.#tints.get(line)}` : ""}` }, parts);
    if (Object.values(origin).some((part) => part !== undefined)) this.#origins.set(row, origin);
    return row;
  }

  /** @param {string} name @param {string} title */
  listing(name, title) {
    const pointerover = (/** @type {{target: Element}} */ { target }) => this.#point(target.closest(".listing > div"));
    const keydown = (/** @type {KeyboardEvent} */ event) => {
      const distance = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!distance) return;
      event.preventDefault();
      const rows = [...listing.children].filter((row) => this.#origins.has(row));
      this.#point(rows[Math.max(0, rows.findIndex((row) => row === this.#pointed) + distance)]);
      reveal(listing, ".pointed");
    };
    const listing = html("div", { id: `linked-${name}`, class: "listing text", tabindex: 0, "aria-label": title, pointerover, keydown });
    this.#listings.push(listing);
    return listing;
  }

  /** Two rows are kin if they agree in the finest thing that both know. @param {Element | null | undefined} pointed */
  #point(pointed) {
    const wanted = pointed && this.#origins.get(pointed);
    if (!wanted || pointed === this.#pointed) return;
    this.#pointed?.classList.remove("pointed");
    (this.#pointed = pointed).classList.add("pointed");
    for (const listing of this.#listings) {
      for (const row of listing.children) {
        const origin = this.#origins.get(row) ?? {};
        const finest = /** @type {const} */ (["node", "bytecode", "line"]).find((key) => origin[key] !== undefined && wanted[key] !== undefined);
        row.classList.toggle("lit", finest !== undefined && origin[finest] === wanted[finest]);
      }
      if (listing !== pointed.parentElement) reveal(listing, ".lit");
    }
  }
}

/** @param {Pass} pass */
function passOption({ name, added, changed, removed }) {
  const effects = [added > 0 && `+${added}`, removed.length > 0 && `−${removed.length}`, changed > 0 && `~${changed}`].filter(Boolean);
  return html("option", {}, `after ${name}${effects.length > 0 ? ` (${effects.join(" ")})` : ""}`);
}

/** @param {string} text */
function caption(text) {
  return html("div", { class: "caption" }, text);
}

/** The lines of the method, and of each that was inlined. @param {CompiledCode} code @param {Links} links */
function sourceRows({ methods, sources }, links) {
  const rows = methods.flatMap(({ name, source, code }) => {
    const used = new Set(code.flatMap(({ line }) => line ?? []));
    if (!sources[source] || used.size === 0) return [];
    const first = Math.max(1, Math.min(...used) - 1);
    const lines = linesOf(sources[source]).slice(first - 1, Math.max(...used));
    const indent = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
    const row = (/** @type {string} */ text, /** @type {number} */ i) =>
      links.row(used.has(first + i) ? { line: `${source}:${first + i}` } : {}, "", [span("gutter", String(first + i)), ...sourceLine(text.slice(indent))]);
    return [caption(name), ...lines.map(row)];
  });
  return rows.length > 0 ? rows : note(methods[0].is_jdk ? "The JDK's source is not shown." : "Its source was not found.");
}

/** @param {CompiledCode} code @param {Links} links */
function bytecodeRows({ methods }, links) {
  return methods.flatMap(({ name, code }, i) => [caption(name), ...code.map((bytecode) => links.row(links.origin([i, bytecode.bci]), "", bytecodeParts(bytecode)))]);
}

/** @param {Pass} pass @param {(node: GraphNode) => boolean} isShown @param {Links} links */
function graphRows({ blocks, removed }, isShown, links) {
  /** @type {Record<string, string>} */
  const signs = { added: "+", changed: "~", removed: "−" };
  const row = (/** @type {GraphNode} */ { id, text, at, change = "" }) => links.row(links.origin(at, id), change, [span("gutter sign", signs[change] ?? ""), span("wrapped", text)]);
  const names = (/** @type {number[]} */ ids) => ids.map((id) => `B${id}`).join(" ");
  const heading = (/** @type {Pass["blocks"][0]} */ { id, predecessors, successors, is_cold, loop_depth }) =>
    [`B${id}`, predecessors.length > 0 && `from ${names(predecessors)}`, successors.length > 0 && `to ${names(successors)}`, loop_depth > 0 && `loop depth ${loop_depth}`, is_cold && "cold"].filter(Boolean).join(" · ");
  return [
    ...(removed.length > 0 ? [caption("Removed by this pass"), ...removed.map((node) => row({ ...node, change: "removed" }))] : []),
    ...blocks.flatMap((block) => [caption(heading(block)), ...block.nodes.filter((node) => node.change || isShown(node)).map(row)]),
  ];
}

/** @param {CompiledCode["instructions"]} instructions @param {Links} links */
function instructionRows(instructions, links) {
  return instructions.map(({ offset, text, node, at, remark }) => {
    if (text.endsWith(":")) return caption(text);
    const [mnemonic] = text.split(" ", 1);
    const parts = text.startsWith(";") ? [span("gutter"), span("wrapped comment", text)] : [span("gutter", String(offset)), span("wrapped", html("b", {}, mnemonic), text.slice(mnemonic.length), remark && span("comment", ` ; ${remark}`))];
    return links.row(links.origin(at, node), "", parts);
  });
}
