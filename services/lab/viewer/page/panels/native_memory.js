// Native memory over time: committed bytes in all, and a small chart for each category.
import { classes, fill, html, note, span, svg } from "viewer/dom.js";
import { bytes, number } from "viewer/format.js";

const MOST_SAMPLES = 120;

/** @typedef {{tick: number, committed: number}} Sample */

/** @type {import("viewer/inspector.js").Panel} */
export const nativeMemoryPanel = {
  id: "native-memory",
  title: "NMT",
  draw(box, view) {
    const { nmt, tick } = view.stop;
    if (!nmt) {
      fill(box, note("Native memory tracking is off."));
      return;
    }
    const stops = sampledStops(view);
    const totals = stops.map((stop) => ({ tick: stop.tick, committed: stop.nmt?.committed ?? 0 }));
    const titles = ["category", "over time", "committed", "since main", "reserved"];
    const categories = nmt.categories.filter(({ reserved }) => reserved > 0).sort((a, b) => b.committed - a.committed);
    fill(
      box,
      html("h3", {}, `${bytes(nmt.committed)} committed`, span("faint", ` of ${bytes(nmt.reserved)} reserved`)),
      html("div", { class: "total" }, chart(totals)),
      html("p", { class: "ends faint" }, span("", `${bytes(totals[0].committed)} at main`), span("", "measured at stops"), span("", `tick ${number(tick)}`)),
      html("table", {}, html("tr", {}, titles.map((title) => html("th", {}, title))), categories.map((category) => row(category, stops))),
    );
  },
};

/** Evenly spread, from the first to this one. @param {import("viewer/view.js").View} view */
function sampledStops({ recording, position }) {
  const steps = Math.max(1, Math.min(position, MOST_SAMPLES));
  return Array.from({ length: steps + 1 }, (_, i) => recording.stops[Math.round((i * position) / steps)]);
}

/** @param {Usage & {name: string}} category @param {Stop[]} stops */
function row({ name, committed, reserved }, stops) {
  const samples = stops.map(({ tick, nmt }) => ({
    tick,
    committed: nmt?.categories.find((category) => category.name === name)?.committed ?? 0,
  }));
  const growth = committed - samples[0].committed;
  return html(
    "tr",
    {},
    html("th", {}, name),
    html("td", {}, chart(samples)),
    html("td", {}, bytes(committed)),
    html("td", { class: classes({ grown: growth > 0 }) }, growth !== 0 && `${growth > 0 ? "+" : ""}${bytes(growth)}`),
    html("td", { class: "faint" }, bytes(reserved)),
  );
}

/** On a scale from zero to the peak. Steps would claim that nothing changed between two stops. @param {Sample[]} samples */
function chart(samples) {
  const lastTick = Math.max(1, samples[samples.length - 1].tick);
  const peak = Math.max(1, ...samples.map(({ committed }) => committed));
  const y = (/** @type {Sample} */ { committed }) => (100 - (92 * committed) / peak).toFixed(1);
  const points = samples.map((sample) => `L${((100 * sample.tick) / lastTick).toFixed(1)} ${y(sample)}`);
  const line = `M0 ${y(samples[0])}${points.join("")}H100`;
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    svg("path", { class: "area", d: `${line}V100H0z` }),
    svg("path", { class: "line", d: line }),
  );
}
