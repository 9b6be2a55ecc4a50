// The student's and the instructor's whole path, in browsers. CORTADO_SCREENSHOTS names a folder for pictures of it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { program, schoolFor, until } from "./class_harness.js";
import { startBrowser, startFirefox } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const CLASS = [`ada,Ada ${MARKUP}`, "bob,Bob Stone"];
const chromium = await startBrowser();
after(() => chromium.close());

class Tab {
  /** An error in the page's own code fails the test. */
  static async open(context, browser, link) {
    const tab = new Tab();
    const page = (tab.page = await browser.newPage());
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.setDefaultTimeout(180_000);
    context.after(() => page.close().then(() => assert.deepEqual(errors, [])));
    await page.setViewportSize({ width: 1440, height: 850 });
    await page.addInitScript(() => (window.confirm = () => true));
    await page.goto(link);
    return tab;
  }

  press = (label) => this.page.locator(`:is(button, a):visible:text-is("${label}")`).first().click();
  shows = (selector, pattern) => this.page.locator(selector).filter({ hasText: pattern }).first().waitFor();
  code = () => this.page.locator(".CodeMirror").evaluate((element) => element.CodeMirror.getValue());
  write = (text) => this.page.locator(".CodeMirror").evaluate(({ CodeMirror }, text) => CodeMirror.replaceRange(text, { line: 0, ch: 0 }, { line: Infinity }), text);

  /** Waits until the viewer in its frame has this in the element. */
  viewerShows(id, pattern) {
    const look = (id) => document.querySelector("iframe")?.contentDocument?.getElementById(id)?.textContent ?? "";
    return until(() => this.page.evaluate(look, id), (text) => pattern.test(text));
  }

  async picture(name) {
    const folder = process.env.CORTADO_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: path.join(folder, `${name}.png`) });
  }
}

/** From setting marked work to reading its explanations. */
async function wholePath(context, browser) {
  const school = await schoolFor(context).start(CLASS);
  const teacher = await Tab.open(context, browser, school.instructor.link);
  await teacher.press("Class");
  await teacher.page.getByLabel("Lab or project").selectOption("bump");
  await teacher.press("Add as marked work");
  for (const [label, value] of [["Attempts", "2"], ["Deadline", "2999-01-02T12:00"]]) {
    await teacher.page.getByLabel(`${label}: bump-marked`).evaluate((field, value) => Object.assign(field, { value }).dispatchEvent(new Event("change")), value);
  }
  await teacher.page.getByLabel("Open: bump-marked").click();
  await until(() => school.instructor.ask("class"), ({ tasks: [task] }) => task.is_open && task.attempts === 2 && task.deadline > 0);

  const ada = await Tab.open(context, browser, school.student("ada").link);
  await ada.shows("#person", MARKUP);
  await ada.shows(".task", /Due .*0 of 2 attempts/);
  await ada.picture("home");
  await ada.page.locator(".task").filter({ hasText: "Playground" }).click();
  await ada.write(program("int x = missing;"));
  await ada.press("Run");
  await ada.shows(".line-error", "cannot find symbol");
  await ada.picture("errors");
  await ada.write(program(`System.out.println("${MARKUP}" + args[0]);`));
  await ada.page.locator("[name=arguments]").fill("beans");
  await ada.press("Run");
  await ada.shows("#output", `${MARKUP}beans`);
  await ada.page.getByLabel("Samples").selectOption("Race.java");
  await ada.press("Step");
  await ada.viewerShows("moment", /Race.main/);
  await ada.picture("playground");

  await ada.press("Home");
  await ada.page.locator(".task").filter({ hasText: "Bump" }).click();
  await ada.shows("#handout h1", "Bump allocation");
  await ada.press("Step");
  await ada.viewerShows("moment", /Bump.main/);
  await ada.press("Check");
  await ada.shows("#notice", "no attempt was used");
  await ada.page.locator('[name="answer:wasted"]').fill("lots");
  await ada.page.locator('[name="answer:why"]').fill(`Space against time. ${MARKUP}`);
  await ada.press("Check");
  await ada.shows("#notice", /no attempt was used. Your answer to wasted cannot be read: write a whole number/);
  await ada.page.locator('[name="answer:wasted"]').fill("1");
  await ada.press("Check");
  await ada.shows("#standing", /^0 of \d+ points/);
  await ada.shows("[data-name=wasted] .wrong", "is not right");
  await ada.shows("#terms", "1 of 2 attempts");
  assert.ok(await ada.page.locator("button:text-is('Reveal')").isHidden());

  await teacher.press("Results");
  await teacher.shows("#questions", "1 of 1");
  await teacher.shows(".essay", MARKUP);
  await teacher.shows("aside", "A point for each");
  await teacher.page.getByLabel("Points for why: ada").evaluate((field) => Object.assign(field, { value: 1 }).dispatchEvent(new Event("change")));
  await teacher.shows("#scores", /1 of \d\d/);
  await teacher.picture("results");
  await teacher.press("Class");
  await teacher.page.getByLabel("Released: bump-marked").click();
  await teacher.page.getByLabel("Released: bump-marked").and(teacher.page.locator(":checked")).waitFor();
  await teacher.page.locator("tr").filter({ hasText: "Bob" }).locator("button").click();
  assert.match(await teacher.page.locator("#notice input").inputValue(), /^http:.*\/[0-9a-f]{32}\/$/);
  await teacher.picture("class");

  await ada.page.reload();
  await ada.press("Reveal");
  await ada.page.locator('[name="answer:wasted"]').fill(await ada.page.locator("[data-name=wasted] .value").textContent());
  await ada.shows("#standing", /You have 1 of/);
  await ada.viewerShows("moment", /Bump.main/);
  await ada.picture("lab");
  for (const { page } of [ada, teacher]) assert.equal(await page.locator("img").count(), 0);
}

test("an instructor sets a lab, and a student does it, in Chromium", (context) => wholePath(context, chromium));

test("the same in Firefox", async (context) => {
  const firefox = await startFirefox();
  await context.test("the whole path", (inner) => wholePath(inner, firefox)).finally(() => firefox.close());
});

test("a student does a project, and the instructor shares a run and downloads the marks", async (context) => {
  const school = await schoolFor(context).start(CLASS);
  await school.instructor.ask("class/tasks", { source: "semispace" });
  const ada = await Tab.open(context, chromium, `${school.student("ada").link}#work/semispace`);
  const skeleton = await ada.code();
  await ada.shows(".files button", "reference/space.hpp");
  await ada.write(`${skeleton}\nint broken = missing;\n`);
  await ada.press("Check");
  await ada.shows(".line-error", "missing");
  await ada.picture("project");
  await ada.press("Reveal");
  await ada.write(await ada.page.locator(".answer pre").textContent());
  await ada.press("Check");
  await ada.shows("#standing", /^(\d\d) of \1 points/);
  await ada.press("Step");
  await ada.viewerShows("moment", /Stopped at/);

  const teacher = await Tab.open(context, chromium, `${school.instructor.link}#work/playground`);
  await teacher.press("Step");
  await teacher.viewerShows("moment", /Main.main/);
  await teacher.page.frameLocator("iframe").locator("#moment").click();
  await teacher.page.keyboard.press("ArrowRight");
  await until(() => teacher.page.frames()[1].url(), (url) => url.endsWith("#1"));
  await teacher.press("Share");
  const link = await teacher.page.locator("#notice input").inputValue();
  assert.match(link, /\/shared\/[0-9a-f]{32}#1$/);
  const stranger = await Tab.open(context, chromium, link);
  await stranger.shows("#moment", "Main");
  assert.ok(!(await stranger.page.content()).includes(school.instructor.link.split("/").at(-2)));

  await teacher.page.goto(`${school.instructor.link}#results/semispace`);
  const [download] = await Promise.all([teacher.page.waitForEvent("download"), teacher.press("Download the marks")]);
  assert.match(fs.readFileSync(await download.path(), "utf8"), /^ada,Ada <img.*,ok,(\d\d),\1,semispace/m);
});

test("a run survives a reload, a second tab and a look at another task", async (context) => {
  const school = await schoolFor(context).start(CLASS);
  await school.instructor.ask("class/tasks", { source: "bump" });
  const { link } = school.student("ada");
  const ada = await Tab.open(context, chromium, `${link}#work/bump`);
  const stepAndGoBack = async () => {
    await ada.viewerShows("position", /stop 0 of 0/);
    await ada.page.frameLocator("iframe").locator("#moment").click();
    for (const [key, position] of [["s", /1 of 1/], ["s", /2 of 2/], ["ArrowLeft", /1 of 2/]]) {
      await ada.page.keyboard.press(key);
      await ada.viewerShows("position", position);
    }
    await until(() => ada.page.frames()[1].url(), (url) => url.endsWith("#1"));
  };
  const position = async (tab) => (await tab.viewerShows("position", /stop/)).replace(/tick.*/, "");

  await ada.viewerShows("moment", /Bump.main/);
  const first = await ada.page.locator("iframe").elementHandle();
  const [run] = await ada.page.locator("#runs").selectOption({ index: 1 });
  await ada.press("Step");
  await first.waitForElementState("hidden");
  await stepAndGoBack();
  await ada.page.reload();
  assert.equal(await position(ada), "stop 1 of 2");
  assert.equal(await ada.page.locator("#runs").inputValue(), run);
  assert.equal(await position(await Tab.open(context, chromium, `${link}#work/bump`)), "stop 2 of 2");

  await ada.page.goto(`${link}#work/playground`);
  await ada.shows("#title", "Playground");
  await ada.press("Step");
  await stepAndGoBack();
  await (await Tab.open(context, chromium, `${link}#work/bump`)).shows("#viewer", "Press Step");
  await ada.page.reload();
  assert.equal(await position(ada), "stop 1 of 2");
  assert.ok(await ada.page.locator("iframe").isVisible());
});

test("typing survives a reload, a cut network, a restart and a second tab", async (context) => {
  const school = await schoolFor(context).start(CLASS);
  const profile = await chromium.newContext();
  const link = `${school.student("ada").link}#work/playground`;
  const first = await Tab.open(context, profile, link);
  await first.page.locator(".CodeMirror").click();
  await first.page.keyboard.type("// typed");
  await first.page.reload();
  assert.match(await first.code(), /typed/);

  await profile.setOffline(true);
  await first.write("// with no network");
  await first.shows("#saved", /Not saved.*keeps your typing/);
  await profile.setOffline(false);
  await first.shows("#saved", /^Saved/);

  await school.kill();
  await first.write("// with no server");
  await first.shows("#saved", /Not saved/);
  await first.page.goto("about:blank");
  await school.start();
  await first.page.goto(link);
  assert.equal(await first.code(), "// with no server");

  const second = await Tab.open(context, await chromium.newContext(), link);
  await second.code();
  await second.page.context().setOffline(true);
  await second.write("// from the second tab");
  await first.write("// from the first tab");
  await first.shows("#saved", /^Saved/);
  await second.page.context().setOffline(false);
  await second.shows("#overwritten", "from the first tab");
  await first.page.reload();
  assert.equal(await first.code(), "// from the second tab");
});
