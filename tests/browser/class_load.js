// For `./dev bench server`: a class at work, and then all of it handing in at once. The students are
// simulated, on loopback, and make the requests that the page makes.
//   node class_load.js [STUDENTS [SECONDS]]
import { setMaxListeners } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { School } from "./class_harness.js";
import { root } from "./harness.js";

const [students = 80, seconds = 120] = process.argv.slice(2).map(Number);
const source = fs.readFileSync(path.join(root, "samples/Race.java"), "utf8");
const ids = Array.from({ length: students }, (_, i) => `student${i}`);
const school = new School();
const nonce = Date.now();
const runs = [];
let [steps, peak, edits, isOver] = [[], 0, 0, false];

async function timed(times, action) {
  const start = performance.now();
  await action();
  times.push(performance.now() - start);
}

/** Proportional, so that the pages that VMs share count once. In MB. */
function memory() {
  const of = (id) => fs.promises.readFile(`/proc/${id}/smaps_rollup`, "utf8").then((text) => Number(/^Pss: +(\d+)/m.exec(text)?.[1] ?? 0), () => 0);
  return Promise.all([school.child.pid, ...school.descendants()].map(of)).then((sizes) => sizes.reduce((a, b) => a + b) / 1024);
}

function edit(student) {
  return student.save("playground", { "file:Race.java": `${source}// ${nonce} ${edits++}\n` });
}

async function keepStepping(student, serial) {
  const viewer = "tasks/playground/viewer";
  for (await sleep(1000 * Math.random()); !isOver; ) {
    const pace = sleep(1000);
    await timed(steps, async () => {
      let state = await student.ask(`${viewer}/command?at=${serial}&after=${serial}&heard=${serial - 1}`, "step");
      if (state.activity !== "stopped") state = await student.stopped("playground", serial);
      serial = state.serials.at(-1);
    });
    await sleep(700).then(() => student.ask(`${viewer}/state?after=${serial}&heard=${serial}`));
    await pace;
  }
}

async function keepRunning(student, signal) {
  for (let pause = sleep(60_000 * Math.random(), true, { signal }); await pause.catch(() => false); ) {
    pause = sleep(60_000, true, { signal });
    pause.catch(() => {});
    await timed(runs, async () => {
      await edit(student);
      const { status, errors } = await student.ask("tasks/playground/run", {});
      if (status !== 0) throw new Error(errors);
    });
  }
}

function report(what, times, aim) {
  const at = (share) => times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(0).padStart(9);
  console.log(what.padEnd(32), String(times.length).padStart(6), at(0.5), at(0.95), String(aim).padStart(9));
}

try {
  await school.start(ids.map((id) => `${id},`));
  const everybody = ids.map((id) => school.student(id));
  const { id } = await school.instructor.ask("class/tasks", { source: "find-the-leak", is_marked: true });
  await school.instructor.ask(`tasks/${id}/terms`, { is_open: true });
  const serials = [];
  for (const student of everybody) {
    await student.save("playground", { "file:Race.java": source });
    await student.ask("tasks/playground/step", {});
    serials.push((await student.stopped("playground")).serials[0]);
  }
  const stopRunning = new AbortController();
  setMaxListeners(2 * students, stopRunning.signal);
  const working = Promise.all(everybody.flatMap((student, i) => [keepStepping(student, serials[i]), keepRunning(student, stopRunning.signal)]));
  const watching = setInterval(async () => (peak = Math.max(peak, await memory())), 10_000);
  await Promise.race([working, sleep(1000 * seconds)]);
  console.log(`${students} students`.padEnd(32), " count", "   median", "      95%", "aim (ms)".padStart(9));
  report("a step", steps, 150);
  report("a run of a changed program", runs, 3000);

  const original = fs.readFileSync(path.join(root, "samples/labs/find-the-leak/program/Server.java"), "utf8");
  for (const student of everybody) await student.save(id, { "file:Server.java": `${original}// ${nonce} ${edits++}\n` });
  const start = Date.now();
  await school.instructor.ask(`tasks/${id}/terms`, { deadline: Math.ceil(start / 1000) + 3 });
  steps = [];
  await Promise.all(everybody.map((student) => student.ask(`tasks/${id}/check`, {})));
  for (const student of everybody) {
    if ((await student.checked(id)).points === undefined) throw new Error("A check failed.");
  }
  report("a step, while all checks wait", steps, 150);
  console.log(`All checks were on time, and done in ${((Date.now() - start) / 1000).toFixed(0)} s. Peak memory: ${peak.toFixed(0)} MB; the aim is 4096.`);
  isOver = true;
  stopRunning.abort();
  clearInterval(watching);
  await working;
} finally {
  await school.remove();
}
