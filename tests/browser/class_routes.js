// The class server without a browser: who may do what, the limits, and what survives.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { test } from "node:test";
import { program, schoolFor, until, Visitor } from "./class_harness.js";
import { root, runLab } from "./harness.js";

const CLASS = ["ada,Ada King", "bob,=Bob"];
const now = () => Math.floor(Date.now() / 1000);

async function unpack(visitor, task, folder) {
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, "work.zip"), Buffer.from(await (await visitor.fetch(`tasks/${task}/folder`)).arrayBuffer()));
  execFileSync("cmake", ["-E", "tar", "xf", "work.zip"], { cwd: folder });
  return path.join(folder, task);
}

test("every route refuses no link, a retired link and another site, and shows nobody else's work", async (context) => {
  const school = await schoolFor(context).start([...CLASS, "eve,Eve"]);
  const { instructor } = school;
  const [ada, bob, eve] = ["ada", "bob", "eve"].map((id) => school.student(id));
  assert.equal(fs.statSync(path.join(school.folder, "links.csv")).mode & 0o777, 0o600);
  await instructor.ask("class/tasks", { source: "bump" });
  await eve.save("bump", { "answer:why": "kept for Eve" });
  await school.kill();
  await school.start(CLASS);
  await ada.save("bump", { "answer:why": "a secret of Ada" });
  await ada.check("bump");
  await ada.ask("tasks/bump/step", { run: "base" });
  await bob.isRefused("tasks/bump/viewer/state", undefined, 404, /Press Step/);

  const source = fs.readFileSync(path.join(root, "services/lab/server/routes.cpp"), "utf8");
  const routes = [...source.matchAll(/\{"(GET|POST)", "(.*?)", Who::(\w+),/g)];
  assert.ok(routes.length > 20);
  const address = new URL("..", ada.link).href;
  for (const [, method, pattern, who] of routes) {
    const route = `${pattern.replace("TASK", "bump").replace("*", "state")}?student=ada&person=ada`;
    const body = method === "POST" ? { student: "ada", person: "ada", run: "base", changes: [] } : undefined;
    for (const stranger of [new Visitor(address), new Visitor(`${address}${"0".repeat(32)}/`), eve]) await stranger.isRefused(route, body, 403, /a link of your own/);
    assert.equal((await instructor.fetch(route, body, { Origin: "http://elsewhere.invalid" })).status, 403);
    // The class, and whatever the instructor alone may call, as the table has it or not.
    const isInstructors = who === "Instructor" || /^class|terms|extension|results|points|marks|share/.test(pattern);
    if (isInstructors) await bob.isRefused(route, body, 403, /for the instructor/);
    else assert.doesNotMatch(await (await bob.fetch(route, body)).text(), /secret of Ada|Ada King/);
  }
  await ada.isRefused("tasks/bump/work", "[".repeat(100_000), 400, /nested/);
  await ada.isRefused("tasks/bump/work", { changes: [{ key: 1 }] }, 400, /not as the page sends it/);

  const database = fs.readFileSync(path.join(school.folder, "class.db"), "latin1");
  for (const { link } of [ada, instructor]) assert.ok(!database.includes(link.split("/").at(-2)));
  const replaced = new Visitor((await instructor.ask("class/links", { student: "ada" })).link);
  await ada.isRefused("home", undefined, 403, /replaced/);
  assert.equal((await replaced.ask("tasks/bump/work")).texts["answer:why"], "a secret of Ada");

  await school.kill();
  await school.start([...CLASS, "eve,Eve"], "--new-instructor-link");
  assert.equal((await eve.ask("tasks/bump/work")).texts["answer:why"], "kept for Eve");
  await instructor.isRefused("class", undefined, 403, /replaced/);
  assert.equal((await school.instructor.ask("class")).students.length, 3);
});

test("marked work keeps its secret, its deadline and its attempts", async (context) => {
  const school = await schoolFor(context).start(CLASS);
  const { instructor } = school;
  const [ada, bob] = ["ada", "bob"].map((id) => school.student(id));
  // Its answers depend on the schedule, and so on the VM's own seed.
  const { id } = await instructor.ask("class/tasks", { source: "stop-the-world", is_marked: true });
  const task = `tasks/${id}`;
  await ada.isRefused(task, undefined, 404, /not open/);
  await instructor.ask(`${task}/terms`, { is_open: true, attempts: 2, deadline: now() + 3600 });
  await ada.isRefused(`${task}/reveal`, {}, 403, /releases/);

  const marks = async () => (await instructor.fetch(`${task}/marks`)).text();
  const [, seed] = /^ada,Ada King,missing,,,stop-the-world,(\d+),/m.exec(await marks());
  await ada.ask(`${task}/step`, { run: "base" });
  const sealed = await unpack(ada, id, path.join(school.scratch, "sealed"));
  const seen = [
    JSON.stringify([await ada.ask(task), await ada.ask("home"), await ada.stopped(id)]), await (await ada.fetch(`${task}/viewer/`)).text(),
    ...school.descendants().map((each) => fs.readFileSync(`/proc/${each}/cmdline`, "utf8")),
    ...fs.readdirSync(sealed).map((name) => fs.readFileSync(path.join(sealed, name), "utf8")),
  ].join();
  assert.match(seen, /-XX:Seed=/);
  assert.ok(!seen.includes(seed) && !seen.includes('"digest"') && !seen.includes("class Solver"));
  await runLab({ cwd: sealed }, "export", "--stops", "1", "-o", "run.html");
  await assert.rejects(runLab("reveal", sealed), /your instructor has/);

  // The instructor can work out a student's answers only by releasing them.
  await instructor.ask(`${task}/terms`, { is_released: true });
  const { answers } = await ada.ask(`${task}/reveal`, {});
  await ada.isRefused(`${task}/check`, {}, 403, /no longer counts/);
  await instructor.ask(`${task}/terms`, { is_released: false });
  await ada.save(id, { [`answer:${(await ada.ask(task)).questions.find(({ form }) => /whole number/.test(form)).name}`]: "lots" });
  await ada.isRefused(`${task}/check`, {}, 422, /cannot be read/);
  assert.equal((await ada.ask(`${task}/check`)).used, 0);
  const typed = Object.fromEntries(Object.entries(answers).map(([name, { value }]) => [`answer:${name}`, value]));
  await ada.save(id, typed);
  const { points, possible } = await ada.check(id);
  assert.ok(points === possible && points > 0);
  await ada.save(id, { "answer:last": "nobody", "answer:why": "+1 for this" });
  const second = await ada.check(id);
  assert.ok(second.result.points < points && second.points === points, "the best attempt counts");
  await ada.isRefused(`${task}/check`, {}, 403, /all your attempts/);

  await instructor.ask(`${task}/terms`, { deadline: now() - 1 });
  await bob.isRefused(`${task}/check`, {}, 403, /deadline has passed/);
  await instructor.ask(`${task}/extension`, { student: "bob", deadline: now() + 3600 });
  assert.equal((await bob.check(id)).points, 0);

  await instructor.ask(`${task}/points`, { student: "ada", question: "why", points: 1 });
  await instructor.isRefused(`${task}/points`, { student: "ada", question: "why", points: 99 }, 400, /from 0 to/);
  assert.equal((await ada.ask(`${task}/check`)).points, points);
  const sheet = await marks();
  assert.match(sheet, /id,name,status,score,max_score,lab,seed,folder,notes,.*,why-points/);
  assert.match(sheet, new RegExp(`^ada,Ada King,ok,${points + 1},.*,'[+]1 for this,`, "m"));
  assert.match(sheet, /^bob,'=Bob,ok,0,/m);
  await bob.save(id, { "answer:why": "They are safe." });
  await bob.check(id);
  assert.match(await marks(), /^bob,'=Bob,unread,0,/m);

  await instructor.ask(`${task}/terms`, { is_released: true });
  assert.equal((await ada.ask(`${task}/check`)).points, points + 1);
  await ada.save(id, typed);
  const { stdout } = await runLab("check", await unpack(ada, id, path.join(school.scratch, "released")));
  assert.match(stdout, new RegExp(`^${points} of ${points} points`, "m"));
});

test("a student's program reaches nothing of the server's, and is held to its limits", async (context) => {
  const school = await schoolFor(context).start(CLASS, "--idle", "1");
  const [ada, bob] = ["ada", "bob"].map((id) => school.student(id));
  for (const each of [school.scratch, school.folder, path.join(school.folder, "class.db")]) fs.chmodSync(each, 0o777);
  const { output } = await ada.run(`
    System.out.println(new java.io.File("${school.folder}/class.db").exists());
    System.out.println(new java.io.File("${root}samples/labs/bump/Solver.java").exists());
    try { new java.net.Socket("127.0.0.1", ${new URL(ada.link).port}); } catch (java.io.IOException e) { System.out.println("no server"); }
    try { new ProcessBuilder("/bin/true").start(); } catch (java.io.IOException e) { System.out.println("no process"); }`);
  assert.equal(output, "false\nfalse\nno server\nno process\n");

  const looping = ada.run("while (true) {}");
  assert.equal((await bob.run(`System.out.print("still served");`)).output, "still served");
  assert.match((await looping).passed_limit, /ran for more than 5 s/);
  const flood = await ada.run(`String line = "x".repeat(100_000); while (true) System.out.println(line);`);
  assert.ok(/wrote more than/.test(flood.passed_limit) && flood.output.length < 200_000);
  await ada.isRefused("tasks/playground/work", { changes: [{ key: "file:Big.java", text: "x".repeat(300_000) }] }, 413, /256 KB/);
  await ada.save("playground", { "file:../Up.java": "class Up {}" });
  await ada.isRefused("tasks/playground/folder", undefined, 400, /no name for a file/);
  await until(() => Promise.all(Array.from({ length: 50 }, () => ada.fetch("home"))), (all) => all.some(({ status }) => status === 429), 0);
  await bob.ask("home");

  await bob.save("playground", { "file:Main.java": program("int a = 1; a++;") });
  await bob.ask("tasks/playground/step", {});
  const first = await bob.stopped("playground");
  assert.match(first.stops[0].sources["Main.java"], /int a = 1/);
  await until(() => school.descendants(), (all) => all.length === 0);
  await bob.ask(`tasks/playground/viewer/command?at=${first.serials[0]}`, "step");
  assert.equal((await bob.stopped("playground")).stop_count, 2);
});

test("what was acknowledged survives kill -9, a check in the queue too", async (context) => {
  const school = await schoolFor(context).start(CLASS);
  const ada = school.student("ada");
  await school.instructor.ask("class/tasks", { source: "bump" });
  await ada.ask("tasks/bump/step", { run: "base" });
  await ada.stopped("bump");
  const vms = school.descendants();
  await ada.save("bump", { "answer:why": "before the crash" });
  await ada.ask("tasks/bump/check", {});
  await assert.rejects(runLab("serve", school.folder), /Another cortado-lab/);
  await school.kill();
  await until(() => vms.filter((id) => fs.existsSync(`/proc/${id}/cwd`)), (alive) => alive.length === 0);
  await school.start();
  assert.equal((await ada.checked("bump")).result.marks.find(({ name }) => name === "why").given, "before the crash");

  await school.kill();
  const file = path.join(school.folder, "class.db");
  const bytes = fs.readFileSync(file);
  bytes.writeUInt32BE(99, 60); // where SQLite keeps user_version
  fs.writeFileSync(file, bytes);
  await assert.rejects(runLab("serve", school.folder), /version 99.*Install a newer/);
});

test("a full disk gives a clear error, and damages nothing", async (context) => {
  const school = schoolFor(context);
  school.wrapper = ["bwrap", "--dev-bind", "/", "/", "--die-with-parent", "--size", "250000", "--tmpfs", school.scratch];
  const { instructor } = await school.start(undefined, "--unconfined");
  await instructor.save("playground", { flags: "-Xint" });
  await instructor.isRefused("tasks/playground/work", { changes: [{ key: "flags", text: "x".repeat(240_000) }] }, 507, /disk may be full/);
  assert.deepEqual((await instructor.save("playground", { seed: "7" })).texts, { flags: "-Xint", seed: "7" });
});

test("it listens beyond loopback only behind https", async (context) => {
  const { folder } = schoolFor(context);
  await assert.rejects(runLab("serve", folder, "--listen", "0.0.0.0", "--public-url", "http://example.invalid/"), /https/);
  assert.ok(!fs.existsSync(folder));
});

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("the guide's nginx block serves it under a path", async (context) => {
  const school = schoolFor(context);
  const [inner, outer] = [await freePort(), await freePort()];
  await school.start(CLASS, "--port", `${inner}`, "--public-url", `http://127.0.0.1:${outer}/lab`);
  const [, block] = /```nginx\n(.*?)```/s.exec(fs.readFileSync(path.join(root, "docs/teach/server.md"), "utf8"));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ");
  fs.writeFileSync(path.join(school.scratch, "nginx.conf"), `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary} server { listen 127.0.0.1:${outer}; ${block.replace(":8000", `:${inner}`)} } }`);
  const nginx = spawn("/usr/sbin/nginx", ["-p", school.scratch, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  context.after(() => nginx.kill("SIGKILL"));

  const ada = school.student("ada");
  assert.ok(ada.link.startsWith(`http://127.0.0.1:${outer}/lab/`));
  const page = await until(() => fetch(ada.link.slice(0, -1)).catch(() => null), (response) => response !== null || nginx.exitCode !== null);
  assert.ok(page.url === ada.link && /page\/main.js/.test(await page.text()));
  assert.equal((await ada.fetch("tasks/playground/work", { changes: [] }, { Origin: `http://127.0.0.1:${outer}` })).status, 200);
  assert.equal((await ada.run(`System.out.print("through nginx");`)).output, "through nginx");
  await ada.ask("tasks/playground/step", {});
  assert.equal((await ada.stopped("playground")).stop_count, 1);
});
