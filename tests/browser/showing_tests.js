// The pictures: objects, each collector's heap, barriers, locks and the compiler's work.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { exportRun } from "./harness.js";
import { assertLegible, illegibleText } from "./legibility.js";
import { openTab, program, RACE, scratchFolder, view } from "./tab.js";

function placesOfObjects(tab) {
  return tab.page.locator(".box:not(.root)").evaluateAll((boxes) => Object.fromEntries(boxes.map((box) => [box.dataset.key, box.style.top])));
}

test("a box of the diagram holds still while a list grows", async (t) => {
  const tab = await view(t, program("Shop"), "4");
  await tab.type("break 21");
  let before = {};
  for (let nodes = 1; nodes <= 4; nodes++) {
    await tab.press("c");
    const now = await placesOfObjects(tab);
    assert.deepEqual({ ...now, ...before }, now);
    assert.equal((await tab.texts(".box .title")).filter((title) => title.startsWith("Shop$Node")).length, nodes);
    before = now;
  }
  // args, list, this, head and three of next.
  assert.equal((await tab.page.getAttribute(".links .plain .tip", "d")).split("M").length - 1, 7);
  await assertLegible(tab);
});

test("older frames, further objects and more fields are fetched, also at an earlier stop", async (t) => {
  const tab = await view(t, program("Shop"), "120");
  await tab.type("break 27", "continue", "step", "back");
  await tab.click("#older-frames");
  await tab.click("#frames button:has-text('Shop.main')");
  const words = (await tab.texts(".frame.chosen .word")).join("\n");
  for (const value of [/ count120 int/, / c'x' char/, / oktrue boolean/]) assert.match(words, value);
  assert.match(await tab.text("#source .current"), /int total = sum/);

  await tab.click(".frame.chosen .word:has-text('arr') button");
  assert.match((await tab.texts(".card .word")).at(-1), /\[19\]42/);
  await tab.press("Escape");
  await tab.click("#more-objects");
  assert.equal((await tab.texts(".box .title")).filter((title) => title.startsWith("Shop$Node")).length, 120);
  assert.equal(await tab.position(), "stop 1 of 2");
});

test("commands obey the thread and the frame that are chosen", async (t) => {
  const tab = await view(t, program("Shop"), "3");
  await tab.type("break 27", "continue", "delete");
  await tab.click("#frame-2");
  await tab.type("frame");
  assert.match((await tab.texts("#console pre")).at(-1), /#2/);
  await tab.press("f");
  assert.deepEqual(await tab.texts("#frames .frame b:not(.words b)"), ["Shop.main"]);

  const race = await view(t, ...RACE);
  await race.type("break safepoint", "continue", "delete", "phase 12");
  await race.click(".thread:has-text('main')");
  await race.type("frame");
  assert.match((await race.texts("#console pre")).at(-1), /Race\.main/);
});

test("two files of one name each show their own source", async (t) => {
  const folder = scratchFolder(t);
  for (const name of ["a", "b"]) {
    mkdirSync(path.join(folder, name));
    writeFileSync(path.join(folder, name, "Util.java"), `package ${name};\npublic class Util {\n  public static String name() { return "from ${name}"; }\n}\n`);
  }
  writeFileSync(path.join(folder, "Main.java"), "class Main { public static void main(String[] x) { a.Util.name(); b.Util.name(); } }");
  const tab = await view(t, { cwd: folder }, "Main.java");
  await tab.press("l");
  assert.match(await tab.text("#source .current"), /from a/);
  await tab.click("[data-line='3'] .gutter");
  await tab.pressUntil("l", "#source .current", /from b/, 3);
  assert.equal(await tab.count(".gutter[aria-pressed=true]"), 0);
});

const SPACES = { generational: ["eden", "from", "old", "to"], semispace: ["from", "to"], "mark-sweep": ["heap"], concurrent: ["heap"], none: ["heap"] };

for (const [collector, spaces] of Object.entries(SPACES)) {
  test(`the heap of the collector ${collector}`, async (t) => {
    const tab = await view(t, `-XX:Collector=${collector}`, collector === "none" ? "-Xmx32m" : "-Xmx4m", program("Heaps"));
    await tab.press("1");
    assert.deepEqual((await tab.page.locator(".space").evaluateAll((all) => all.map((space) => space.dataset.space))).sort(), spaces);
    if (collector === "none") return assert.match(await tab.text("#heap"), /It never collects/);

    await tab.type("break gc", "continue", "delete");
    await tab.press("o");
    const seen = new Set();
    const look = async () => {
      for (const mark of await tab.texts(".box .tag, .box .forwarding")) seen.add(mark.replace(/ 0x.*/, ""));
    };
    for (let left = 60; left > 0 && !(await tab.text("#phases [aria-current]")).includes("Release"); left--) await tab.press("s").then(look);
    for (const colour of ["white", "grey", "black"]) assert.ok(seen.has(colour), `${colour} is not among ${[...seen]}`);
    const moves = collector === "generational" || collector === "semispace";
    assert.equal(seen.has("forwarded"), moves);

    await tab.type("break gc", "continue");
    await tab.press("1");
    await tab.pressUntil("p", "#heap", moves ? /\(was to\)/ : /free in \d+ holes/, 40);
    await assertLegible(tab);
  });
}

test("a dirty card names its store, and a buffer its entries", async (t) => {
  const tab = await view(t, "-Xint", program("Heaps"));
  await tab.type("break 18", "continue");
  await tab.press("w");
  assert.match(await tab.text("#barriers"), /putfield Heaps\$Node\.right.*Heaps\.java:17/);
  assert.ok((await tab.count(".card-table .dirty")) > 0);
  await assertLegible(tab);

  const marking = await view(t, "-Xint", "-XX:Collector=concurrent", "-Xmx2m", program("Overwrite"));
  await marking.type("break gc", "continue", "delete", "break 14");
  await marking.press("w");
  await marking.pressUntil("c", "#barriers", /The barrier is on.*Overwrite\$Item/, 20);
  await assertLegible(marking);
});

test("a deadlock's whole cycle is shown, with the holders of ReentrantLocks", async (t) => {
  const tab = await view(t, program("Deadlock"));
  await tab.press("c");
  await tab.click("#shortcut");
  assert.deepEqual((await tab.texts(".deadlocked .holder .pill")).sort(), ["a", "b"]);
  const widths = await tab.page.locator("#lanes .state.waiting").evaluateAll((lanes) => lanes.map((lane) => lane.getBBox().width));
  assert.ok(Math.max(...widths) > 100, `The waits that led to it are too narrow to see: ${widths}`);
  await assertLegible(tab);
});

test("a watchpoint is set by a click, and Reverse finds the last write", async (t) => {
  const tab = await view(t, program("Shop"), "3");
  await tab.type("break 38", "continue", "delete");
  await tab.click(".box:has-text('Shop$Chain') .heading");
  await tab.click(".card .word:has-text('size') .watch");
  assert.equal(await tab.count(".card .watch[aria-pressed=true]"), 1);
  await tab.page.keyboard.press("r");
  await tab.click("#do-replace");
  assert.match(await tab.text("#explanation"), /size.*2.*3/);
  assert.match(await tab.text("#source .current"), /size\+\+|}/);
});

async function assertListingsAreLinked(tab) {
  await tab.page.hover("#linked-source > div:has-text('sum += shapes')");
  for (const name of ["bytecode", "graph", "instructions"]) assert.ok((await tab.count(`#linked-${name} .lit`)) > 0, name);
  await tab.page.hover("#linked-bytecode > div:has-text('iadd')");
  assert.match((await tab.texts("#linked-graph .lit")).join(), /Add/);
  assert.match((await tab.texts("#linked-instructions .lit")).join(), /add|lea/);
  assert.equal(await tab.count("#linked-source .lit"), 1);
}

test("the compiler's four listings are linked, and a deoptimization shows both frames", async (t) => {
  const tab = await view(t, "samples/Bets.java");
  await tab.type("break compile");
  await tab.pressUntil("c", "#explanation", /sidesOf/, 5);
  await tab.click("#shortcut");
  await assertListingsAreLinked(tab);
  assert.doesNotMatch(await tab.text("#linked-graph") + await tab.text("#linked-instructions"), /StopPoint|int3/);
  await tab.click("#all-instructions");
  assert.match(await tab.text("#linked-graph") + await tab.text("#linked-instructions"), /StopPoint.*int3/);
  await tab.page.selectOption("#pass", { index: 0 });
  await tab.page.focus("#linked-graph");
  await tab.press("ArrowDown");
  assert.equal(await tab.count("#linked-graph .pointed"), 1);
  await assertLegible(tab);
  await tab.click("#show-profile-of-method");
  assert.match(await tab.text("#compiler"), /Triangle.*Inlining.*Triangle\.sides/);
  await assertLegible(tab);

  await tab.type("delete", "break deopt", "continue");
  await tab.press("d");
  await tab.page.hover(".scope .before .word:has-text('sum')");
  const [compiled, interpreted] = await tab.texts(".scope .lit .value");
  assert.deepEqual([compiled, interpreted], ["3 int", "3 int"]);
  await assertLegible(tab);

  await tab.press("i");
  await tab.click("#show-profile-of-method");
  assert.match(await tab.text("#compiler"), /not taken1,346.*Triangle168.*divided the counts by 8/);
  await tab.page.setViewportSize({ width: 390, height: 800 });
  await tab.click("#shortcut");
  assert.ok(await tab.page.locator("#inspector").evaluate((pane) => pane.getBoundingClientRect().top < innerHeight / 2));
});

test("the JDK's code, and any after the end, is shown when asked for, since that takes a replay", async (t) => {
  const tab = await view(t, "-XX:CompileThreshold=50", program("Chatty"));
  await tab.type("break compile all");
  await tab.pressUntil("c", "#explanation", /^String/, 20);
  await tab.click("#shortcut");
  await tab.click("#ask-compiler");
  assert.match(await tab.text("#linked-instructions"), /ret/);
  await tab.type("delete", "continue");
  await tab.page.selectOption("#nmethod", { index: 1 });
  await tab.click("#show-profile-of-method");
  await tab.click("#ask-compiler");
  assert.match(await tab.text("#compiler"), /Heat .*nmethod \d+/);
});

test("an export has the compiler's listings", async (t) => {
  const tab = await openTab(t, await exportRun(path.join(scratchFolder(t), "bets.html"), "samples/Bets.java"));
  await tab.pressUntil("c", "#explanation", /sidesOf/, 5);
  await tab.press("i");
  await assertListingsAreLinked(tab);
});

test("one nmethod is followed, and no other stops the run", async (t) => {
  const tab = await view(t, "-XX:ReservedCodeCacheSize=64k", "samples/Sweep.java");
  await tab.type("break compile", "continue", "delete");
  await tab.press("2");
  const id = await tab.page.locator(".nmethod .place").first().textContent();
  await tab.click(`#follow-${id}`);
  for (let presses = 0; presses < 4; presses++) {
    await tab.press("c");
    assert.match(await tab.text("#explanation"), new RegExp(`nmethod ${id} `));
  }
  await tab.type("break sweep");
  await tab.pressUntil("c", ".cursor", /sweeper/, 20);
  await assertLegible(tab);
  for (const edge of ["0%", "100%"]) {
    await tab.page.locator(".cursor").evaluate((cursor, at) => cursor.style.setProperty("--at", at), edge);
    assert.deepEqual(await illegibleText(tab), []);
  }
});

test("NMT is of the stop on show", async (t) => {
  const tab = await view(t, "samples/NativeLeak.java");
  await tab.press("c", "3");
  assert.match(await tab.text("#native-memory tr:has-text('Other')"), /\d MB/);
  // It grew between the two stops, and not all at once at the second.
  assert.match(await tab.page.getAttribute(".total .line", "d"), /L100.0 8.0/);
  await tab.press("Home");
  assert.doesNotMatch((await tab.texts("#native-memory tr:has-text('Other')")).join(), /MB/);
});
