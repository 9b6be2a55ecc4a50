// For ./dev bench viewer: the time from a key press until the page is laid out again.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { exportRun, startBrowser, startView } from "./harness.js";

const PRESSES = 21;

/** In the page. Plays the exported run again and again, until it has that many events and as many changes. */
async function measure({ events, presses }) {
  const { view } = await import("viewer/main.js");
  const { Recording } = await import("viewer/recording.js");
  const run = view.recording.stops.slice(0, -1);
  const long = new Recording();
  const counts = { events: 0, changes: 0 };
  for (let round = 0; round === 0 || Math.min(counts.events, counts.changes) < events; round++) {
    const start = long.lastTick;
    const later = (item) => ({ ...item, tick: item.tick + start });
    const laterSafepoint = (old) => ({
      ...old,
      id: old.id + round * run.length,
      ...Object.fromEntries(["requested_at", "reached_at", "ended_at"].map((key) => [key, old[key] && old[key] + start])),
    });
    for (const stop of run) {
      const { changes, safepoints } = stop.timeline;
      const timeline = { ...stop.timeline, changes: changes.map(later), safepoints: safepoints.map(laterSafepoint) };
      long.add({ ...later(stop), number: long.stops.length, events: stop.events.map(later), timeline });
      counts.events += stop.events.length;
      counts.changes += changes.length;
    }
  }
  const press = (key) => {
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key }));
    document.body.getBoundingClientRect();
    return performance.now() - start;
  };
  view.recording = long;
  press("0");
  const medians = [..."o1234"].map((panel) => {
    ["End", panel].forEach(press);
    return Array.from({ length: presses }, () => press("ArrowLeft")).sort((a, b) => a - b)[presses >> 1];
  });
  return [counts.events, counts.changes, ...medians.map((median) => median.toFixed(1))];
}

/** In the page. From the key until the new stop is laid out, with the VM's own events behind it. */
async function measureSteps(presses) {
  const { view } = await import("viewer/main.js");
  const times = [];
  for (let i = 0; i < presses; i++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key: "s" }));
    await new Promise((resolve) => new MutationObserver(resolve).observe(document.body, { attributeFilter: ["aria-busy"] }));
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  const events = view.recording.stops.reduce((sum, stop) => sum + stop.events.length, 0);
  return [events, view.stop.heap.objects.length, times.sort((a, b) => a - b)[presses >> 1].toFixed(1)];
}

const folder = mkdtempSync(path.join(tmpdir(), "cortado-redraw-"));
const browser = await startBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, bypassCSP: true });
  await page.goto(await exportRun(path.join(folder, "race.html"), "-Xmn64k", "samples/Race.java"));
  const print = (cells) => console.log(cells.map((cell) => String(cell).padStart(12)).join(""));
  console.log("Median redraw of the viewer in ms, by panel, with the whole timeline on show");
  print(["events", "switches", "objects", "heap", "code cache", "NMT", "events"]);
  for (const events of [0, 100_000]) print(await page.evaluate(measure, { events, presses: PRESSES }));

  console.log("Median of a step and its redraw in ms, with the objects diagram on show");
  print(["events", "objects", "step"]);
  const { url, child } = await startView("-Xint", "-XX:-UseTLAB", "tests/browser/programs/Busy.java");
  try {
    const settle = () => page.waitForSelector("body[aria-busy=false]", { timeout: 0 });
    await page.goto(url.href).then(settle);
    for (const commands of [["break Busy.round", "continue"], ["delete", "next 600"]]) {
      for (const command of commands) await page.fill("#command", command).then(() => page.keyboard.press("Enter")).then(settle);
      print(await page.evaluate(measureSteps, PRESSES));
    }
  } finally {
    child.kill();
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
