// The Threads pane: a row for each thread, with its name, its lane, and why a safepoint does or does
// not wait for it. This file chooses the rows and the stretch of time; lanes.js draws the lanes.
import { byId, classes, fill, html, note, rem, reveal, span, svg } from "viewer/dom.js";
import { count } from "viewer/format.js";
import { drawLanes, STATES, stateShape } from "viewer/lanes.js";

/** @typedef {import("viewer/recording.js").Lane} Lane */
/** @typedef {{from: number, to: number}} Range In ticks. */

const FEWEST_TICKS = 16;
const MOST_LANES = 64;

export class Timeline {
  /** "auto" closes in on each safepoint, and on a deadlock. @type {Range | "auto" | "all"} */
  #wanted = "auto";
  #position = -1;
  #lanes = byId("lanes");

  /** @param {import("viewer/view.js").View} view */
  constructor(view) {
    this.view = view;
    fill(byId("states"), Object.entries(STATES).map(([state, { title }]) => legendEntry(state, title)));
    this.#lanes.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.#lanes.addEventListener("pointerdown", (event) => this.#onPress(event));
  }

  draw() {
    const { view } = this;
    const hasMoved = view.position !== this.#position;
    if (hasMoved) this.#keepInSight(view.stop.tick);
    this.#position = view.position;

    const lanes = this.#shownLanes();
    const threads = new Map(view.stop.threads.map((thread) => [thread.id, thread]));
    const folded = view.stop.threads.filter(({ id }) => !lanes.some((lane) => lane.id === id)).length;
    const row = (/** @type {Lane} */ lane) => html("div", { class: "row" }, this.#name(lane, threads.get(lane.id)), span("lane"), verdict(view.stop, threads.get(lane.id)));
    const rows = fill(
      byId("thread-rows"),
      html("div", { class: "row head" }, this.#foldButton(folded), span("lane"), verdictHeading(view.stop)),
      lanes.map(row),
      Boolean(view.stop.threads_omitted) && note(`${count(view.stop.threads_omitted ?? 0, "more thread")} are beyond what a stop keeps. The command threads --all lists them.`),
    );
    // A row is as high as its reason needs, and the picture is laid over the rows' empty cells.
    const origin = rows.getBoundingClientRect();
    const [axis, ...cells] = [...rows.querySelectorAll(".lane")].map((cell) => cell.getBoundingClientRect());
    const middles = cells.map(({ top, height }) => top + height / 2 - axis.top);
    const bottom = (cells.at(-1) ?? axis).bottom - axis.top;
    this.#lanes.style.cssText = `left:${axis.left - origin.left}px;top:${axis.top - origin.top}px;width:${axis.width}px;height:${bottom}px`;
    drawLanes(this.#lanes, view, lanes, this.#range(), { width: axis.width, top: axis.height, middles, bottom, rem: rem() });
    if (hasMoved) reveal(/** @type {HTMLElement} */ (this.#lanes.parentElement), ".row:has([aria-pressed=true])");
  }

  /** @param {number} factor Above 1 shows more. @param {number} [pivot] The tick that stays put. */
  zoom(factor, pivot = this.view.stop.tick) {
    const { from, to } = this.#range();
    const length = Math.max(FEWEST_TICKS, (to - from) * factor);
    if (length >= this.#whole().to) this.showAll();
    else this.#show(pivot - ((pivot - from) / (to - from)) * length, length);
  }

  /** @param {number} fraction Of the width. */
  pan(fraction) {
    const { from, to } = this.#range();
    this.#show(from + fraction * (to - from), to - from);
  }

  showAll() {
    this.#wanted = "all";
    this.draw();
  }

  follow() {
    this.#wanted = "auto";
    this.draw();
  }

  /** @param {number} direction */
  chooseNeighbour(direction) {
    const lanes = this.#shownLanes().filter(({ id }) => this.view.stop.threads.some((thread) => thread.id === id));
    const neighbour = lanes[lanes.findIndex(({ id }) => id === this.view.thread?.id) + direction];
    if (neighbour) this.view.change({ threadId: neighbour.id, frameIndex: null });
  }

  /** @param {number} from @param {number} length */
  #show(from, length) {
    const start = Math.max(0, Math.min(from, this.#whole().to - length / 2));
    this.#wanted = { from: start, to: start + length };
    this.draw();
  }

  /** @param {number} tick */
  #keepInSight(tick) {
    if (typeof this.#wanted === "string" || (tick >= this.#wanted.from && tick <= this.#wanted.to)) return;
    const length = this.#wanted.to - this.#wanted.from;
    const from = Math.max(0, tick - length / 2);
    this.#wanted = { from, to: from + length };
  }

  /** @returns {Range} */
  #whole() {
    return { from: 0, to: Math.max(FEWEST_TICKS, this.view.recording.lastTick * 1.04) };
  }

  /** @returns {Range} */
  #range() {
    if (typeof this.#wanted !== "string") return this.#wanted;
    const { recording, stop } = this.view;
    const safepoint = recording.safepoints.findLast(({ id }) => id === stop.safepoint?.id);
    if (this.#wanted === "auto" && stop.kind === "deadlock") return this.#wayIntoDeadlock();
    if (this.#wanted === "all" || !safepoint) return this.#whole();
    // The wait is a few ticks among thousands, and would be invisible in the whole.
    const wait = Math.max(FEWEST_TICKS / 4, (safepoint.ended_at ?? stop.tick) - safepoint.requested_at);
    return { from: Math.max(0, safepoint.requested_at - 2 * wait), to: safepoint.requested_at + 1.3 * wait };
  }

  /** From where the first of the program's threads began to wait for good. @returns {Range} */
  #wayIntoDeadlock() {
    const { recording, stop } = this.view;
    const stuck = stop.threads.filter(({ id }) => recording.programThreads.has(id));
    const since = stuck.map(({ id }) => recording.lanes.get(id)?.changes.at(-1)?.tick ?? stop.tick);
    const length = Math.max(FEWEST_TICKS, stop.tick - Math.min(stop.tick, ...since));
    return { from: Math.max(0, stop.tick - 1.5 * length), to: stop.tick + 0.1 * length };
  }

  /** Threads that have ended make way first, when there are too many. */
  #shownLanes() {
    const { recording, stop, showsAll, position, thread: chosen } = this.view;
    const alive = new Map(stop.threads.map((thread) => [thread.id, thread]));
    const matters = (/** @type {number} */ id) =>
      showsAll || recording.programThreads.has(id) || id === chosen?.id || alive.get(id)?.is_awaited ||
      alive.get(id)?.kind === "collector";
    const lanes = [...recording.lanes.values()].filter(({ id, firstStop }) => firstStop <= position && matters(id));
    const byLife = [...lanes.filter(({ id }) => alive.has(id)), ...lanes.filter(({ id }) => !alive.has(id)).reverse()];
    return byLife.slice(0, MOST_LANES).sort((a, b) => a.id - b.id);
  }

  /** @param {number} folded */
  #foldButton(folded) {
    const { view } = this;
    const click = () => view.change({ showsAll: !view.showsAll });
    const label = view.showsAll ? "− the JDK's" : `+ ${count(folded, "other")}`;
    return html("div", {}, (view.showsAll || folded > 0) && html("button", { id: "fold", class: "more", click }, label));
  }

  /** @param {Lane} lane @param {Thread | undefined} thread */
  #name({ id, names }, thread) {
    const { view } = this;
    return html(
      "button",
      {
        id: `thread-${id}`,
        class: "thread",
        disabled: !thread,
        "aria-pressed": String(id === view.thread?.id),
        click: () => view.change({ threadId: id, frameIndex: null }),
      },
      thread?.name ?? names.findLast(({ stop }) => stop <= view.position)?.name ?? `thread ${id}`,
    );
  }

  /** @param {MouseEvent} event */
  #tickAt(event) {
    const { left, width } = this.#lanes.getBoundingClientRect();
    const { from, to } = this.#range();
    return from + ((event.clientX - left) / width) * (to - from);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(event.deltaX / this.#lanes.clientWidth);
    else this.zoom(2 ** (event.deltaY / 300), this.#tickAt(event));
  }

  /** A drag pans, and a click goes to the nearest stop. @param {PointerEvent} press */
  #onPress(press) {
    const lanes = this.#lanes;
    let x = press.clientX;
    let isDrag = false;
    lanes.setPointerCapture(press.pointerId);
    lanes.onpointermove = ({ clientX }) => {
      isDrag ||= Math.abs(clientX - x) > 4;
      if (!isDrag) return;
      this.pan((x - clientX) / lanes.clientWidth);
      x = clientX;
    };
    lanes.onlostpointercapture = () => {
      lanes.onpointermove = null;
      if (!isDrag) this.view.goTo(this.view.recording.stopNearest(this.#tickAt(press)).number);
    };
  }
}

/** @param {string} state @param {string} title */
function legendEntry(state, title) {
  const swatch = svg("path", { class: `state ${state}`, d: stateShape(state, 1, 25, 8, 21) });
  return html("li", {}, svg("svg", { viewBox: "0 0 26 16" }, swatch), title);
}

/** @param {Stop} stop */
function verdictHeading(stop) {
  const awaited = stop.threads.filter((thread) => thread.is_awaited).length;
  if (!stop.safepoint || stop.safepoint.phase === "release") return span("verdict", "If a safepoint began now");
  return span("verdict", awaited ? `Waiting for ${count(awaited, "thread")}` : "The world is stopped");
}

/** @param {Stop} stop @param {Thread | undefined} thread */
function verdict(stop, thread) {
  if (!thread) return span("verdict", span("badge", "ended"));
  const isLast = stop.safepoint?.last === thread.id;
  const word = thread.is_awaited ? "NOT YET" : isLast ? "◆ last" : thread.is_safe ? "✓ safe" : "must poll";
  const style = classes({ badge: true, awaited: thread.is_awaited, last: isLast, safe: thread.is_safe });
  return span("verdict", span(style, word), span("why", html("b", {}, thread.state), " ", thread.why));
}
