// A class server of the test's own, on loopback, and requests to it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { lab } from "./harness.js";

/** Somebody with a link. */
export class Visitor {
  constructor(link) {
    this.link = link;
  }

  /** A POST if there is a body. */
  fetch(route, body, headers) {
    const post = body !== undefined && { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) };
    return fetch(this.link + route, { ...post, headers });
  }

  async ask(route, body) {
    const response = await this.fetch(route, body);
    assert.ok(response.ok, response.ok ? "" : `${route}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  async isRefused(route, body, status, reason) {
    const response = await this.fetch(route, body);
    assert.equal(response.status, status, route);
    assert.match(await response.text(), reason);
  }

  save(task, texts) {
    return this.ask(`tasks/${task}/work`, { changes: Object.entries(texts).map(([key, text]) => ({ key, text })) });
  }

  /** Runs these statements in the playground. */
  async run(statements) {
    await this.save("playground", { "file:Main.java": program(statements) });
    return this.ask("tasks/playground/run", {});
  }

  async check(task) {
    await this.ask(`tasks/${task}/check`, {});
    return this.checked(task);
  }

  checked(task) {
    return until(() => this.ask(`tasks/${task}/check`), ({ place }) => place === null);
  }

  /** Gives the viewer's state once it has stopped. */
  stopped(task, after = 0) {
    return until(() => this.ask(`tasks/${task}/viewer/state?after=${after}`), ({ activity }) => ["stopped", "failed"].includes(activity), 20);
  }
}

export function program(statements) {
  return `public class Main {\n  public static void main(String[] args) throws Exception {\n    ${statements}\n  }\n}\n`;
}

export async function until(look, isDone, pause = 100) {
  for (const end = Date.now() + 600_000; Date.now() < end; await sleep(pause)) {
    const seen = await look();
    if (isDone(seen)) return seen;
  }
  throw new Error("It did not come about in ten minutes.");
}

export class School {
  scratch = fs.mkdtempSync(path.join(os.tmpdir(), "cortado-class-"));
  folder = path.join(this.scratch, "class");
  /** Words that go before the command. */
  wrapper = [];

  /** Starts it with these students, as lines of a roster, or with none. */
  async start(students, ...options) {
    const roster = path.join(this.scratch, "roster.csv");
    if (students) fs.writeFileSync(roster, ["id,name", ...students].join("\n"));
    const [command, ...words] = [...this.wrapper, lab, "serve", this.folder, ...(students ? ["--roster", roster] : []), ...options];
    this.child = spawn(command, words, { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.child.stdout)) {
      if (line.startsWith("http")) this.instructor = new Visitor(line);
      if (/http/.test(line)) return this;
    }
    throw new Error("cortado-lab serve printed no address");
  }

  student(id) {
    const row = fs.readFileSync(path.join(this.folder, "links.csv"), "utf8").split("\r\n").find((line) => line.startsWith(`${id},`));
    return new Visitor(row.split(",").at(-1));
  }

  async kill() {
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
  }

  async remove() {
    await this.kill();
    fs.rmSync(this.scratch, { recursive: true, force: true });
  }

  /** The ids of all the processes that it has started, and that they have. */
  descendants(id = this.child.pid) {
    const read = (reader, name) => {
      try {
        return reader(name, "utf8");
      } catch {
        return ""; // It has just ended.
      }
    };
    const children = [...read(fs.readdirSync, `/proc/${id}/task`)].flatMap((thread) => read(fs.readFileSync, `/proc/${id}/task/${thread}/children`).match(/\d+/g) ?? []);
    return children.flatMap((child) => [child, ...this.descendants(child)]);
  }
}

/** A school that ends with the test. */
export function schoolFor(context) {
  const school = new School();
  context.after(() => school.remove());
  return school;
}
