// A tab of the viewer, as a user handles it. All tests share one browser, which starts when the first needs it.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { startBrowser, startView } from "./harness.js";

export const RACE = ["--seed", "7", "-Xmn64k", "samples/Race.java"];

let browser;

export async function closeBrowser() {
  await (await browser)?.close();
}

export function program(name) {
  return `tests/browser/programs/${name}.java`;
}

export function scratchFolder(t) {
  const folder = mkdtempSync(path.join(tmpdir(), "cortado viewer "));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs `cortado-lab view` for the length of the test. */
export async function serve(t, ...args) {
  const started = await startView(...args);
  t.after(() => started.child.kill());
  return started;
}

export async function view(t, ...args) {
  return openTab(t, (await serve(t, ...args)).url);
}

/** The test fails if the page throws or logs an error. */
export async function openTab(t, url, ownBrowser) {
  const page = await (ownBrowser ?? (await (browser ??= startBrowser()))).newPage({ viewport: { width: 1280, height: 720 } });
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && !/Failed to load resource|Executing inline event handler/.test(message.text()) && faults.push(message.text()));
  t.after(() => page.context().close().then(() => assert.deepEqual(faults, [])));
  const tab = new Tab(page);
  await tab.open(url);
  return tab;
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  /** Waits until the page's own commands have been answered. */
  settle = () => this.page.waitForSelector("body[aria-busy=false]");
  open = (url) => this.page.goto(String(url)).then(this.settle);
  reload = () => this.page.reload().then(this.settle);
  click = (selector) => this.page.click(selector).then(this.settle);
  text = (selector) => this.page.locator(selector).textContent();
  texts = (selector) => this.page.locator(selector).allTextContents();
  count = (selector) => this.page.locator(selector).count();
  /** Waits for what another tab, or the running program, brings about. */
  shows = (selector, hasText) => this.page.locator(selector, { hasText }).waitFor({ state: "attached" });

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key).then(this.settle);
  }

  /** At the prompt. */
  async type(...lines) {
    for (const line of lines) {
      await this.page.fill("#command", line);
      await this.press("Enter");
    }
    await this.page.locator("#command").blur();
  }

  async pressUntil(key, selector, pattern, most = 200) {
    for (let left = most; !pattern.test((await this.texts(selector)).join("\n")); left--) {
      assert.ok(left > 0, `${selector} never showed ${pattern}`);
      await this.press(key);
    }
  }

  async position() {
    return (await this.text("#position")).replace(/tick.*/, "");
  }
}
