// Every stop so far, and the sums of their increments. Adding a stop takes time for that stop
// alone, and the views search these lists by halves, so a long run draws as fast as a short one.

/**
 * How many items come before the first that is not `isBefore`.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isBefore
 */
export function countBefore(items, isBefore) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The reverse of pack_stops. @param {PackedStops} packed */
export function unpack({ lists, items, stops }) {
  /** @param {any} part @param {string[]} path */
  const restore = (part, [key, ...rest]) => {
    if (!part) return;
    if (key === undefined) for (let i = 0; i < part.length; i++) part[i] = items[part[i]];
    else for (const member of key === "*" ? Object.values(part) : [part[key]]) restore(member, rest);
  };
  for (const stop of stops) for (const path of lists) restore(stop, path);
  return stops;
}

/** @param {string} text */
export function linesOf(text) {
  return text.replace(/^\uFEFF|\r?\n$/g, "").split(/\r\n|\r|\n/);
}

/** @typedef {{id: number, names: {stop: number, name: string}[], changes: Change[], firstStop: number}} Lane */

export class Recording {
  /** @type {Stop[]} */ stops = [];
  /** @type {Map<number, Lane>} */ lanes = new Map();
  /** In order of time. @type {Safepoint[]} */ safepoints = [];
  /** Stretches whose changes were too many to keep. @type {{from: number, to: number}[]} */ gaps = [];
  /** The stops that have output. @type {Stop[]} */ printing = [];
  /** @type {Map<string, Method>} */ methods = new Map();
  /** By file, in lines. @type {Map<string, string[]>} */ sources = new Map();
  /** Threads that were ever the program's own. @type {Set<number>} */ programThreads = new Set();

  /** @param {Stop[]} stops */
  constructor(stops = []) {
    for (const stop of stops) this.add(stop);
  }

  get lastTick() {
    return this.stops.at(-1)?.tick ?? 0;
  }

  /** @param {Stop} stop */
  add(stop) {
    this.#addTimeline(stop);
    this.stops.push(stop);
    if (stop.output.length > 0) this.printing.push(stop);
    for (const [id, method] of Object.entries(stop.methods)) {
      this.methods.set(id, { ...this.methods.get(id), ...method });
    }
    for (const [file, text] of Object.entries(stop.sources)) {
      this.sources.set(file, linesOf(text));
    }
  }

  /** @param {Frame} frame */
  sourceOf({ source, file, is_jdk }) {
    return is_jdk ? undefined : this.sources.get(source ?? file ?? "");
  }

  /** @param {number} tick */
  stopNearest(tick) {
    const next = countBefore(this.stops, (stop) => stop.tick < tick);
    const [before, after] = [this.stops[next - 1], this.stops[next]];
    return !after || (before && tick - before.tick < after.tick - tick) ? before : after;
  }

  /** @param {Stop} stop */
  #addTimeline(stop) {
    const { changes, changes_omitted, names, safepoints } = stop.timeline;
    if (changes_omitted) this.gaps.push({ from: this.lastTick, to: changes[0]?.tick ?? stop.tick });
    for (const change of changes) this.#lane(change.thread, stop).changes.push(change);
    for (const [id, name] of Object.entries(names)) this.#name(Number(id), name, stop);
    for (const thread of stop.threads) {
      this.#name(thread.id, thread.name, stop);
      if (thread.kind === "program") this.programThreads.add(thread.id);
    }
    for (const safepoint of safepoints) {
      this.safepoints[countBefore(this.safepoints, (earlier) => earlier.id < safepoint.id)] = safepoint;
    }
  }

  /** A thread may be renamed, and main's goes on as DestroyJavaVM. @param {number} id @param {string} name @param {Stop} stop */
  #name(id, name, stop) {
    const { names } = this.#lane(id, stop);
    if (names.at(-1)?.name !== name) names.push({ stop: stop.number, name });
  }

  /** @param {number} id @param {Stop} stop */
  #lane(id, stop) {
    const lane = this.lanes.get(id) ?? { id, names: [], changes: [], firstStop: stop.number };
    this.lanes.set(id, lane);
    return lane;
  }
}
