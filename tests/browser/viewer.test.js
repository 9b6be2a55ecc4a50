// Drives `cortado-lab view` and exported files in Chromium, on real runs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { exportRun, runLab, startBrowser, startView } from "./harness.js";

const RACE = ["--seed", "7", "-Xmn64k", "samples/Race.java"];
const MARKUP = "</script><img src=x onerror=alert(1)>{{run}}";

async function view(t, ...args) {
  const started = await startView(...args);
  t.after(() => started.child.kill());
  return started;
}

function statusOf(url, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    http.request(url, { method, headers }, (response) => resolve(response.resume().statusCode)).on("error", reject).end();
  });
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

test("the server checks the token, Host and Origin", async (t) => {
  const port = await freePort();
  const { url } = await view(t, "--port", port, "--public-url", "https://lab.example:443/a", "samples/Hello.java");
  assert.equal(url.origin + url.pathname, "https://lab.example/a/");
  const local = `http://127.0.0.1:${port}`;
  for (const [method, route] of [["GET", "/?"], ["GET", "/stops?from=0&"], ["POST", "/command?at=0&"], ["POST", "/pause?"]]) {
    const right = local + route + url.searchParams;
    assert.equal(await statusOf(right, {}, method), 200);
    assert.equal(await statusOf(right, { Host: "lab.example", Origin: "https://lab.example" }, method), 200);
    assert.equal(await statusOf(local + route, {}, method), 403);
    assert.equal(await statusOf(`${local}${route}token=${"0".repeat(32)}`, {}, method), 403);
    assert.equal(await statusOf(right, { Host: `other.example:${port}` }, method), 403);
    assert.equal(await statusOf(right, { Origin: "https://other.example" }, method), 403);
    assert.equal(await statusOf(right, { Origin: "null" }, method), 403);
  }
  assert.equal(await statusOf(`${local}/command?at=99&${url.searchParams}`, {}, "POST"), 400);
  await assert.rejects(runLab("view", "--port", port, "samples/Hello.java"), /is in use/);
});

test("mistakes on the command line are named", async () => {
  await assert.rejects(runLab("export", "-o", "Race.java", ...RACE), /End the name with \.html/);
  await assert.rejects(runLab("export", "-o", "no/such/folder.html", "samples/Hello.java"), /Cannot write/);
  await assert.rejects(runLab("view", "--public-url", "lab.example", "samples/Hello.java"), /takes an address/);
});

test("the page", async (suite) => {
  const folder = mkdtempSync(path.join(tmpdir(), "cortado viewer "));
  const browser = await startBrowser();
  suite.after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));

  const text = (selector) => page.locator(selector).textContent();
  const settle = () => page.waitForSelector("body[aria-busy=false]");
  const open = (url) => page.goto(String(url)).then(settle);
  const press = (key) => page.keyboard.press(key).then(settle);
  const type = async (line) => {
    await page.fill("#command", line);
    await press("Enter");
    await page.locator("#command").blur();
  };
  const walkThroughSafepoint = async () => {
    const phases = new Set();
    const moved = new Set();
    for (let i = 0; i < 40 && !phases.has("5Release"); i++) {
      phases.add(await text("#phases [aria-current]"));
      for (const name of await page.locator(".chip.moved b").allTextContents()) moved.add(name);
      await press("ArrowRight");
    }
    assert.deepEqual([...phases].filter((phase) => phase !== "2Wait"), ["1Request", "3Clean-up", "4Operation", "5Release"]);
    assert.ok(moved.has("Race"), `moved: ${[...moved]}`);
  };
  const assertMarkupIsText = async () => {
    assert.ok((await page.locator("#thread-names .row").allTextContents()).includes(MARKUP));
    assert.equal(await text("#printed"), `${MARKUP}\n`);
    for (const key of "4321") await press(key);
    assert.equal(await page.locator("img").count(), 0);
  };

  await suite.test("view steps through a collection, reloads and replays", async (t) => {
    await open((await view(t, ...RACE)).url);
    assert.match(await text("#source .current"), /new Race/);
    await press("s");
    assert.match(await text("#bytecode .current"), /dup/);
    await type("break safepoint");
    await press("c");
    assert.ok((await page.locator(".tlab").count()) > 0);
    await walkThroughSafepoint();
    const position = await text("#position");
    await page.reload().then(settle);
    assert.equal(await text("#position"), position);
    await press("Home");
    await press("l");
    assert.match(await text("#position"), /^stop 1 of 1tick/);
    await type("nonsense");
    assert.match(await text("#notice.error"), /nonsense/);
  });

  await suite.test("an exported file steps through a collection and loads nothing", async () => {
    const url = await exportRun(path.join(folder, "race.html"), ...RACE);
    const requests = [];
    page.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
    await open(url);
    await press("p");
    await walkThroughSafepoint();
    await press("End");
    assert.match(await text("#printed"), /update/i);
    assert.deepEqual(requests, [url]);
  });

  await suite.test("the program's markup stays text in view", async (t) => {
    await open((await view(t, "tests/browser/Markup.java")).url);
    await type("break gc");
    await press("c");
    await assertMarkupIsText();
  });

  await suite.test("the program's markup stays text in an exported file", async () => {
    const file = path.join(folder, "markup.html");
    await open(await exportRun(file, "tests/browser/Markup.java"));
    await press("p");
    await assertMarkupIsText();
    assert.ok(!readFileSync(file, "utf8").includes("<img"));
  });

  assert.deepEqual(faults, []);

  await suite.test("a handout is shown, and no script in it runs", async () => {
    const file = path.join(folder, "handout.html");
    const url = await exportRun(file, "samples/Hello.java");
    const handout = JSON.stringify("<h2 onclick='this.remove()'>Predict</h2>");
    writeFileSync(file, readFileSync(file, "utf8").replace('"handout":""', `"handout":${handout}`));
    await open(url);
    await page.click("#handout h2");
    assert.equal(await text("#handout"), "Predict");
  });
});
