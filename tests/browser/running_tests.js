// The server owns the state: what tabs, reloads and proxies see while a program runs, waits and ends.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { exportRun, startFirefox } from "./harness.js";
import { freePort } from "./server_tests.js";
import { openTab, program, RACE, scratchFolder, serve, view } from "./tab.js";

async function walkThroughSafepoint(tab) {
  const phases = new Set();
  const moved = new Set();
  await tab.press("1");
  for (let i = 0; i < 40 && !phases.has("5Release"); i++) {
    phases.add(await tab.text("#phases [aria-current]"));
    for (const name of await tab.texts(".chip.moved b")) moved.add(name);
    await tab.press("ArrowRight");
  }
  assert.deepEqual([...phases].filter((phase) => phase !== "2Wait"), ["1Request", "3Clean-up", "4Operation", "5Release"]);
  assert.ok(moved.has("Race"), `moved: ${[...moved]}`);
}

async function mainFlow(tab) {
  assert.match(await tab.text("#source .current"), /new Race/);
  await tab.press("s");
  assert.match(await tab.text("#bytecode .current"), /dup/);
  await tab.type("break safepoint");
  await tab.press("c");
  assert.ok((await tab.texts(".box .title")).some((title) => title.startsWith("Race #")));
  await walkThroughSafepoint(tab);
  const position = await tab.position();
  await tab.shows("#position", position);
  await tab.page.waitForFunction((hash) => location.hash === hash, `#${position.split(" ")[1]}`);
  await tab.reload();
  assert.equal(await tab.position(), position);
  await tab.press("Home");
  await tab.page.keyboard.press("l");
  await tab.page.waitForSelector("#replace[open]");
  await tab.click("#do-replace");
  assert.equal(await tab.position(), "stop 1 of 1");
  await tab.type("nonsense");
  assert.match(await tab.text("#notice.error"), /nonsense/);
  await tab.type("delete");
  await tab.press("c");
  assert.match(await tab.text("#kind"), /^Ended/);
  assert.match(await tab.text("#printed"), /update/i);
}

test("view steps through a collection, reloads and replays", async (t) => mainFlow(await view(t, ...RACE)));

test("the same in Firefox", async (t) => {
  const firefox = await startFirefox();
  try {
    await t.test("the same in Firefox: the flow", async (t) => mainFlow(await openTab(t, (await serve(t, ...RACE)).url, firefox)));
  } finally {
    await firefox.close();
  }
});

test("the same behind a forwarded port, under a path", async (t) => {
  const port = await freePort();
  const proxy = http.createServer((request, response) => {
    if (!request.url.startsWith("/lab/ada/")) return response.writeHead(404).end();
    // Some proxies send every body in chunks.
    delete request.headers["content-length"];
    const target = { host: "127.0.0.1", port, path: request.url.slice("/lab/ada".length), method: request.method, headers: request.headers };
    const forwarded = http.request(target, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    request.pipe(forwarded.on("error", () => response.writeHead(502).end()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  await mainFlow(await view(t, "--port", port, "--public-url", `http://localhost:${proxy.address().port}/lab/ada`, ...RACE));
});

test("an exported file steps through a collection, and loads nothing", async (t) => {
  const url = await exportRun(path.join(scratchFolder(t), "race.html"), ...RACE);
  const tab = await openTab(t, url);
  const requests = [];
  tab.page.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
  await tab.reload();
  await tab.press("p");
  await walkThroughSafepoint(tab);
  assert.equal((await tab.texts(".thread"))[0], "main");
  await tab.press("End");
  assert.match(await tab.text("#printed"), /update/i);
  assert.deepEqual(requests.map((request) => request.replace(/#.*/, "")), [url]);
});

test("every tab shows a program that runs, and any can pause it", async (t) => {
  const { url } = await serve(t, program("Loop"));
  const [first, second] = [await openTab(t, url), await openTab(t, url)];
  // Within one moment, so the second is queued.
  await first.page.evaluate(() => ["c", "c"].forEach((key) => dispatchEvent(new KeyboardEvent("keydown", { key }))));
  for (const tab of [first, second]) {
    await tab.shows("#kind", "running");
    await tab.shows("#printed", "starting");
  }
  await second.reload();
  assert.equal(await second.text("#kind"), "running");
  await second.click("#do-Escape");
  for (const tab of [first, second]) await tab.shows("#kind", "Paused");
  await first.settle();
  assert.equal(await first.position(), "stop 1 of 1");
  assert.equal(await first.text("#printed"), "starting\n");
});

test("Esc gives up a replay, and no stop is lost", async (t) => {
  const gate = path.join(scratchFolder(t), "gate");
  const tab = await view(t, program("SlowAgain"), gate);
  await tab.type("break SlowAgain.java:11");
  await tab.press("c", "s", "ArrowLeft");
  await tab.page.keyboard.press("c");
  await tab.page.click("#do-replace");
  await tab.shows("#kind", "replaying");
  await tab.press("Escape");
  assert.match(await tab.text("#notice"), /No stop has been replaced/);
  assert.equal(await tab.position(), "stop 1 of 2");
});

test("stops are replaced only after asking, and other tabs follow", async (t) => {
  const { url } = await serve(t, program("Shop"));
  const [first, second] = [await openTab(t, url), await openTab(t, url)];
  await first.press("n", "n");
  await first.type("leaks");
  const leaks = await first.text("#leaks");
  await second.shows("#position", "stop 2 of 2");
  await second.press("ArrowRight");
  await first.shows("#position", "stop 3 of 3");

  await second.press("Home");
  await second.page.keyboard.press("s");
  await second.shows("#replace[open]", "3 later stops");
  await second.press("Escape");
  assert.equal(await second.position(), "stop 0 of 3");
  await second.page.keyboard.press("s");
  await second.click("#do-replace");
  await first.shows("#position", "stop 1 of 1");
  await first.press("s");
  assert.equal(await first.position(), "stop 2 of 2");
  assert.notEqual(await first.text("#leaks"), leaks);
});

test("the page gives the program its input, and a replay gets the same", async (t) => {
  const tab = await view(t, program("Ask"));
  await tab.type("break Ask.java:8");
  await tab.page.keyboard.press("c");
  await tab.shows("#kind", "waiting for input");
  await tab.reload();
  assert.equal(await tab.text("#printed"), "Your name? ");
  for (const name of ["Zoë", "Ada"]) {
    await tab.page.keyboard.type(`${name}\n`);
    await tab.shows("#printed", `Hello, ${name}`);
  }
  await tab.page.click("#end-input");
  await tab.shows("#kind", "breakpoint");
  await tab.press("s", "ArrowLeft");
  await tab.page.keyboard.press("c");
  await tab.click("#do-replace");
  assert.equal(await tab.text("#printed"), "Your name? Zoë\nHello, Zoë\nAda\nHello, Ada\nBye\n");
});

test("a static initializer gets its input too", async (t) => {
  const tab = await view(t, program("AskEarly"));
  assert.match(await tab.text("#explanation"), /a static initializer reads input/);
  await tab.type("break AskEarly.main");
  await tab.page.keyboard.press("c");
  await tab.shows("#kind", "waiting for input");
  await tab.page.keyboard.type("Ada\n");
  await tab.shows("#kind", "breakpoint");
  await tab.press("s", "ArrowLeft");
  await tab.page.keyboard.press("c");
  await tab.click("#do-replace");
  assert.equal(await tab.text("#printed"), "Your name? Ada\nHello, Ada\n");
});

test("an empty line repeats the last move, and quit ends the server", async (t) => {
  const { url, child } = await serve(t, program("Shop"));
  const tab = await openTab(t, url);
  await tab.type("step", "");
  assert.equal(await tab.position(), "stop 2 of 2");
  const [[status]] = await Promise.all([once(child, "exit"), tab.type("quit")]);
  assert.equal(status, 0);
  assert.match(await tab.text("#kind"), /recorded stops can still be shown/);
  await tab.press("ArrowLeft");
  assert.equal(await tab.position(), "stop 1 of 2");
});
