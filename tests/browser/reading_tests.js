// Everything can be read and reached, nothing is cut in silence, and the program's text stays as it is.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { exportRun, root, runLab } from "./harness.js";
import { assertLegible, illegibleText } from "./legibility.js";
import { openTab, program, RACE, scratchFolder, view } from "./tab.js";

const MARKUP = "</script><img src=x onerror=alert(1)>{{run}}";

test("every panel is legible during a safepoint, and the check can fail", async (t) => {
  const tab = await view(t, ...RACE);
  await tab.type("break safepoint", "continue", "continue", "leaks", "help");
  await assertLegible(tab, [..."owki123456"]);
  await tab.press("1");
  await assertLegible(tab, ["p", "p", "p"]);
  await tab.press("?");
  await assertLegible(tab);
  await tab.press("Escape");
  await tab.page.addStyleTag({ content: ".why { height: 1em; overflow: hidden; } #kind { margin-bottom: -1.3rem; }" });
  const faults = (await illegibleText(tab)).join("\n");
  assert.match(faults, /does not fit in span#.why/);
  assert.match(faults, /"Safepoint 2" overlaps/);
});

test("the program's markup stays text", async (t) => {
  const file = path.join(scratchFolder(t), "markup.html");
  const live = await view(t, program("Markup"));
  await live.type("break gc", "continue");
  const exported = await openTab(t, await exportRun(file, program("Markup")));
  await exported.press("p");
  for (const tab of [live, exported]) {
    assert.ok((await tab.texts(".thread")).includes(MARKUP));
    assert.equal(await tab.text("#printed"), `${MARKUP}\n`);
    await tab.press(..."4321ko");
    assert.equal(await tab.count("img"), 0);
  }
  await assertLegible(live);
  assert.ok(!readFileSync(file, "utf8").includes("<img"));
});

test("a handout is shown, and no script in it runs", async (t) => {
  const file = path.join(scratchFolder(t), "handout.html");
  const url = await exportRun(file, "samples/Hello.java");
  const handout = JSON.stringify("<h2 onclick='this.remove()'>Predict</h2>");
  writeFileSync(file, readFileSync(file, "utf8").replace('"handout":""', `"handout":${handout}`));
  const tab = await openTab(t, url);
  await tab.click("#handout h2");
  assert.equal(await tab.text("#handout"), "Predict");
});

test("an export keeps the program's text, and none of cortado's paths", async (t) => {
  const folder = scratchFolder(t);
  const file = path.join(folder, "texts.html");
  const env = { ...process.env, XDG_CACHE_HOME: path.join(folder, "private cache") };
  const tab = await openTab(t, await exportRun(file, { env }, `-Dlog=${folder}/a.log`, path.join(root, program("Texts")), "3/4"));
  assert.equal(await tab.text("#program .name"), "Texts.java 3/4");
  await tab.press("p");
  const printed = await tab.text("#printed");
  assert.match(printed, /^profile:\/api\/users\/list file:\/api\/users\/list 3\/4\n\/.*\/\n$/);
  await tab.press("End");
  assert.equal(await tab.text("#printed"), `${printed}é`);
  assert.doesNotMatch(readFileSync(file, "utf8"), /cortado(%20| )viewer|private(%20| )cache|browser\/programs/);
});

test("an export says where it ends", async (t) => {
  const tab = await openTab(t, `${await exportRun(path.join(scratchFolder(t), "race.html"), "--stops", "3", ...RACE)}#2`);
  assert.equal(await tab.position(), "stop 2 of 2");
  assert.match(await tab.text("#kind"), /The recording ends here/);
});

test("an exam names its lab, and its questions can be read, copied and saved", async (t) => {
  const cwd = path.join(scratchFolder(t), "exam");
  await runLab("start", "bump", "--seed", "5", cwd);
  const tab = await openTab(t, await exportRun(path.join(cwd, "exam.html"), { cwd }, "--questions", "--stops", "6"));
  assert.match(await tab.text("#program"), /^bump \(base\) seed withheld$/);
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.click("#download-sheet")]);
  assert.equal(download.suggestedFilename(), "answers.txt");
  assert.equal(readFileSync(await download.path(), "utf8"), await tab.text("#answer-sheet"));
  await tab.click("#copy-sheet");
  await tab.shows("#notice", /Copied|selected/);
  await assertLegible(tab);

  await tab.press("End", "1");
  const widths = await tab.page.locator(".lens .tlab").evaluateAll((all) => all.map((tlab) => tlab.clientWidth));
  assert.ok(widths.length > 0 && Math.min(...widths) >= 12, `${widths}`);
});

test("all output can be reached", async (t) => {
  const tab = await view(t, program("Chatty"));
  await tab.press("c");
  assert.match(await tab.text("#printed"), /^Show earlier outputthis is line number/);
  await tab.click("#earlier-output");
  assert.equal(await tab.text("#printed"), Array.from({ length: 1000 }, (_, i) => `this is line number ${i + 1}\n`).join(""));
  assert.ok(await tab.page.locator("#printed").evaluate((box) => box.clientHeight >= 4 * parseFloat(getComputedStyle(box).lineHeight)));
});

test("a long source is whole, and a line number sets and deletes a breakpoint", async (t) => {
  const file = path.join(scratchFolder(t), "Long.java");
  const lines = ["class Long {", ...Array(300).fill("    // filler"), "    public static void main(String[] args) {", "        int a = 1;", "        a++;", "    }", "}"];
  writeFileSync(file, `${lines.join("\r\n")}\r\n`);
  const tab = await view(t, file);
  assert.deepEqual(await tab.texts("#source > div"), lines.map((line, i) => `${i + 1}${line}`));
  const gutter = "[data-line='304'] .gutter";
  await tab.click(gutter);
  assert.deepEqual(await tab.texts(".gutter[aria-pressed=true]"), ["304"]);
  await tab.click(gutter);
  assert.equal(await tab.count(".gutter[aria-pressed=true], #breakpoints button"), 0);

  await tab.page.focus("#source");
  await tab.press("Tab", "ArrowDown", "Enter", "c");
  assert.match(await tab.text("#source .current"), /a\+\+/);
});

test("keys scroll a text that has the focus, and Esc gives them back", async (t) => {
  const tab = await view(t, program("Shop"));
  await tab.press("s");
  await tab.page.focus("#source");
  await tab.press("PageDown", "ArrowRight", "ArrowLeft", "Home");
  assert.equal(await tab.position(), "stop 1 of 1");
  await tab.press("Escape", "ArrowLeft");
  assert.equal(await tab.position(), "stop 0 of 1");

  await tab.click("#box-object-1");
  assert.equal(await tab.count(".card"), 1);
  await tab.press("Escape");
  assert.equal(await tab.count(".card"), 0);
});

test("panes are enlarged, resized and hidden by keyboard, and a reload remembers", async (t) => {
  const tab = await view(t, program("Shop"));
  const width = (pane) => tab.page.locator(pane).evaluate((element) => element.offsetWidth);
  const reach = async (selector) => {
    for (let left = 120; !(await tab.page.locator(selector).evaluate((element) => element === document.activeElement)); left--) {
      assert.ok(left > 0, `Tab never reached ${selector}`);
      await tab.page.keyboard.press("Tab");
    }
  };
  const before = await width("#inspector");
  await reach("#frames");
  await tab.press("m");
  assert.deepEqual([await width("#stack") > 1200, await width("#code")], [true, 0]);
  await tab.press("Escape", "Escape");
  await reach("#hide-output");
  await tab.press("Enter");
  await reach("[aria-controls=inspector]");
  await tab.press("ArrowLeft", "ArrowLeft", "t");
  await tab.reload();
  assert.ok((await width("#inspector")) > before + 80);
  assert.equal(await width("#output"), 0);
  await assertLegible(tab);
  assert.equal(await tab.page.getAttribute("html", "data-theme"), "dark");
  await tab.press("v");
  await reach("#reset-panes");
  await tab.press("Enter");
  assert.deepEqual([await width("#inspector"), (await width("#output")) > 0], [before, true]);
});
