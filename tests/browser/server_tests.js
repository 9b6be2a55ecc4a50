// The server of `cortado-lab view`, without a browser.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { test } from "node:test";
import { runLab } from "./harness.js";
import { RACE, serve } from "./tab.js";

function statusOf(url, headers = {}, method = "GET", body = undefined) {
  return new Promise((resolve, reject) => {
    http.request(url, { method, headers }, (response) => resolve(response.resume().statusCode)).on("error", reject).end(body);
  });
}

export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

test("the server checks the token, Host and Origin", async (t) => {
  const port = await freePort();
  const { url } = await serve(t, "--port", port, "--public-url", "https://lab.example:443/a", "samples/Hello.java");
  assert.equal(url.origin + url.pathname, "https://lab.example/a/");
  const local = `http://127.0.0.1:${port}`;
  for (const [method, route] of [["GET", "/?"], ["GET", "/state?"], ["POST", "/command?at=1&"], ["POST", "/pause?"]]) {
    const right = local + route + url.searchParams;
    assert.equal(await statusOf(right, {}, method), 200);
    assert.equal(await statusOf(right, { Host: "lab.example", Origin: "https://lab.example" }, method), 200);
    assert.equal(await statusOf(local + route, {}, method), 403);
    assert.equal(await statusOf(`${local}${route}token=${"0".repeat(32)}`, {}, method), 403);
    assert.equal(await statusOf(right, { Host: `other.example:${port}` }, method), 403);
    assert.equal(await statusOf(right, { Origin: "https://other.example" }, method), 403);
    assert.equal(await statusOf(right, { Origin: "null" }, method), 403);
  }
  assert.equal(await statusOf(`${local}/command?at=x&${url.searchParams}`, {}, "POST"), 400);
  assert.equal(await statusOf(`${local}/command?at=99&${url.searchParams}`, {}, "POST"), 409);
  await assert.rejects(runLab("view", "--port", port, "samples/Hello.java"), /is in use/);
});

test("mistakes on the command line are named", async () => {
  await assert.rejects(runLab("export", "-o", "Race.java", ...RACE), /End the name with \.html/);
  await assert.rejects(runLab("export", "-o", "no/such/folder.html", "samples/Hello.java"), /Cannot write/);
  await assert.rejects(runLab("view", "--public-url", "lab.example", "samples/Hello.java"), /takes an address/);
});

test("the server ignores Range, and limits a body however it is sent", async (t) => {
  const { url } = await serve(t, "samples/Hello.java");
  const page = await fetch(url, { headers: { Range: "bytes=0-9999999" } });
  assert.equal(page.status, 200);
  assert.match(await page.text(), /<\/html>\n$/);
  const completions = `${url.origin}/completions${url.search}`;
  const chunked = { "Transfer-Encoding": "chunked" };
  assert.equal(await statusOf(completions, chunked, "POST", "bre"), 200);
  assert.equal(await statusOf(completions, chunked, "POST", "x".repeat(100_000)), 413);
  assert.equal(await statusOf(completions, {}, "POST", "x".repeat(4097)), 413);
  assert.equal(await statusOf(completions, chunked, "PUT"), 405);
});
