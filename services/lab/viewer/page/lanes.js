// The timeline's picture. However long the run, it visits only what gets a pixel of its own.
import { fill, svg } from "viewer/dom.js";
import { count, number } from "viewer/format.js";
import { countBefore } from "viewer/recording.js";

/** `height` is a share of the lane's. @type {Record<string, {title: string, height: number}>} */
export const STATES = {
  running: { title: "running", height: 0.7 },
  ready: { title: "switched out", height: 0.34 },
  native: { title: "native", height: 0.7 },
  blocked: { title: "wants a monitor", height: 0.7 },
  waiting: { title: "waiting", height: 0.12 },
  stopped: { title: "at safepoint", height: 0.7 },
};

/** In rem. */
const LANE_HEIGHT = 1.9;

/** Where the axis ends and each lane lies, in pixels. @typedef {{width: number, top: number, middles: number[], bottom: number, rem: number}} Rows */

/**
 * A bar as path data.
 * @param {string} state @param {number} left @param {number} right @param {number} middle @param {number} laneHeight
 */
export function stateShape(state, left, right, middle, laneHeight) {
  const height = STATES[state].height * laneHeight;
  return `M${left.toFixed(1)} ${(middle - height / 2).toFixed(1)}H${right.toFixed(1)}v${height.toFixed(1)}H${left.toFixed(1)}z`;
}

/** Between ticks and pixels. */
class Scale {
  /** @param {import("viewer/timeline.js").Range} range @param {Rows} rows */
  constructor({ from, to }, { width, top, middles, bottom, rem }) {
    this.from = from;
    this.to = to;
    this.width = Math.max(1, width);
    this.rem = rem;
    this.top = top;
    this.middles = middles;
    this.laneHeight = LANE_HEIGHT * rem;
    this.bottom = bottom;
    this.ticksPerPixel = (to - from) / this.width;
  }

  /** What lies outside is held just beyond the edge. @param {number} tick */
  x(tick) {
    return Math.max(-20, Math.min(this.width + 20, (tick - this.from) / this.ticksPerPixel));
  }

  /** @param {number} row */
  y(row) {
    return this.middles[row];
  }

  /** Across all lanes. @param {string} style @param {number} from @param {number} to */
  band(style, from, to) {
    const x = this.x(from);
    return svg("rect", { class: style, x, y: this.top, width: Math.max(0, this.x(to) - x), height: this.bottom - this.top });
  }
}

/**
 * @param {Element} picture
 * @param {import("viewer/view.js").View} view
 * @param {import("viewer/recording.js").Lane[]} lanes
 * @param {import("viewer/timeline.js").Range} range
 * @param {Rows} rows
 */
export function drawLanes(picture, { recording, stop }, lanes, range, rows) {
  const scale = new Scale(range, rows);
  const safepoints = visibleSafepoints(recording.safepoints, scale);
  fill(
    picture,
    axis(scale),
    safepoints.map(({ requested_at, reached_at }) => scale.band("wait", requested_at, reached_at ?? recording.lastTick)),
    lanes.flatMap((lane, row) => lanePaths(lane.changes, recording.lastTick, scale, row)),
    recording.gaps.filter(({ from, to }) => scale.x(to) - scale.x(from) >= 1).map((range) => gap(range, scale)),
    scale.band("future", stop.tick, range.to),
    playhead(scale.x(stop.tick), scale),
    safepoints.flatMap((safepoint) => safepointMarks(safepoint, lanes, scale, stop)),
  );
}

/** @param {Scale} scale */
function axis(scale) {
  const least = Math.max(1, (2 + number(Math.round(scale.to)).length / 2) * scale.rem * scale.ticksPerPixel);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const marks = [];
  for (let tick = Math.ceil(scale.from / step) * step; tick <= scale.to; tick += step) {
    const x = scale.x(tick);
    marks.push(svg("line", { class: "grid", x1: x, x2: x, y1: scale.top / 3, y2: scale.bottom }));
    if (x + (0.5 + number(tick).length / 2) * scale.rem < scale.width) {
      marks.push(svg("text", { class: "axis", x: x + scale.rem / 3, y: scale.top - 0.55 * scale.rem }, number(tick)));
    }
  }
  return marks;
}

/** One path for each state. @param {Change[]} changes @param {number} lastTick @param {Scale} scale @param {number} row */
function lanePaths(changes, lastTick, scale, row) {
  /** @type {Map<string, string>} */
  const paths = new Map();
  const end = Math.min(lastTick, scale.to);
  let tick = Math.max(scale.from, changes[0]?.tick ?? end);
  while (tick < end) {
    const next = countBefore(changes, (change) => change.tick <= tick);
    const { state } = changes[next - 1];
    const until = Math.min(end, Math.max(changes[next]?.tick ?? end, tick + 2 * scale.ticksPerPixel));
    if (state in STATES) {
      const shape = stateShape(state, scale.x(tick), scale.x(until), scale.y(row), scale.laneHeight);
      paths.set(state, (paths.get(state) ?? "") + shape);
    }
    tick = until;
  }
  return [...paths].map(([state, d]) => svg("path", { class: `state ${state}`, d }));
}

/** @param {import("viewer/timeline.js").Range} range @param {Scale} scale */
function gap({ from, to }, scale) {
  const [left, right] = [scale.x(from), scale.x(to)];
  const place = { class: "axis", x: (left + right) / 2, y: scale.y(0) + scale.rem / 4, "text-anchor": "middle" };
  return svg("g", {}, scale.band("gap", from, to), left >= 0 && right <= scale.width && right - left > 14 * scale.rem && svg("text", place, "too many switches to record"));
}

/** Those in range, thinned out where they would overlap. @param {Safepoint[]} safepoints @param {Scale} scale */
function visibleSafepoints(safepoints, scale) {
  const visible = [];
  let index = countBefore(safepoints, ({ ended_at }) => ended_at !== null && ended_at < scale.from);
  while (index < safepoints.length && safepoints[index].requested_at <= scale.to) {
    const clear = safepoints[index].requested_at + scale.rem * scale.ticksPerPixel;
    visible.push(safepoints[index]);
    index = countBefore(safepoints, ({ requested_at }) => requested_at < clear);
  }
  return visible;
}

/**
 * The request, the moment when all had arrived, and a diamond on the thread that came last.
 * @param {Safepoint} safepoint @param {import("viewer/recording.js").Lane[]} lanes @param {Scale} scale @param {Stop} stop
 */
function safepointMarks({ id, operation, requested_at, reached_at, last }, lanes, scale, stop) {
  const line = (/** @type {string} */ style, /** @type {number} */ x) =>
    svg("line", { class: style, x1: x, x2: x, y1: scale.top, y2: scale.bottom }, svg("title", {}, `Safepoint ${id}: ${operation}`));
  const start = scale.x(requested_at);
  if (requested_at > stop.tick) return [];
  if (reached_at === null || reached_at > stop.tick) return [line("requested", start)];

  const x = scale.x(reached_at);
  const marks = [line("requested", start), line("reached", x)];
  const row = lanes.findIndex((lane) => lane.id === last);
  if (row < 0) return marks;
  const [y, radius] = [scale.y(row), scale.rem * 0.5];
  marks.push(svg("path", { class: "late", d: `M${x - radius} ${y}L${x} ${y - radius}L${x + radius} ${y}L${x} ${y + radius}z` }));
  if (start >= 0 && x <= scale.width && x - start > 7.5 * scale.rem) {
    const label = `${count(reached_at - requested_at, "tick")} late`;
    marks.push(svg("text", { class: "late-label", x: (start + x) / 2, y }, label));
  }
  return marks;
}

/** @param {number} x @param {Scale} scale */
function playhead(x, { top, bottom, rem }) {
  const half = rem * 0.35;
  return svg("path", { class: "playhead", d: `M${x} ${bottom}V${top + half / 2}l${-half} ${-half * 1.3}h${2 * half}L${x} ${top + half / 2}` });
}
