// Shows the page that the address names: #work/TASK, #class, #results/TASK, or else the person's home.
import { byId, fill, html } from "viewer/dom.js";
import { Bench } from "./bench.js";
import { ask, notify, termsOf } from "./requests.js";
import { classPage, resultsPage } from "./teaching.js";

let visit = new AbortController();

/** @param {Standing} task */
function taskCard(task) {
  const kind = task.is_project ? "project" : "lab";
  let points = task.is_marked ? "Not handed in" : "";
  if (task.points !== undefined) points = `${task.points} of ${task.possible} points`;
  if (task.place !== null) points = "Being checked";
  return html("a", { class: "card task", href: task.is_open && `#work/${task.id}` },
    html("span", {}, html("b", {}, task.title), html("span", { class: task.is_marked ? "badge marked" : "badge" }, task.is_marked ? `marked ${kind}` : kind)),
    html("b", { class: task.points !== undefined && task.points === task.possible ? "right" : "" }, points),
    html("span", { class: "faint" }, task.is_open ? termsOf(task) : "Closed"));
}

/** What is due comes first, the soonest on top. @param {Home} home */
function homePage({ tasks, is_instructor }) {
  const isDue = (/** @type {Standing} */ task) => task.is_marked && task.is_open && !task.is_released && (!task.deadline || Date.now() < 1000 * task.deadline);
  const section = (/** @type {string} */ heading, /** @type {Standing[]} */ some) => some.length > 0 && [html("h2", {}, heading), ...some.map(taskCard)];
  return html("div", { class: "sheet narrow" },
    html("a", { class: "card task", href: "#work/playground" }, html("b", {}, "Playground"), html("span"),
      html("span", { class: "faint" }, "Write Java, run it, and step through what the VM does")),
    section("Due", tasks.filter(isDue).sort((a, b) => (a.deadline || Infinity) - (b.deadline || Infinity))),
    section("Practice", tasks.filter((task) => !task.is_marked && task.is_open)),
    section("Past", tasks.filter((task) => !isDue(task) && (task.is_marked || !task.is_open))),
    tasks.length === 0 && html("p", { class: "faint" }, "No lab or project is open. ", is_instructor && html("a", { href: "#class" }, "Add one.")));
}

/** @param {Home} home @param {AbortSignal} leaving @returns {Promise<[string, Node]>} */
async function build(home, leaving) {
  const [page, id] = decodeURIComponent(location.hash.slice(1)).split("/");
  if (page === "class") return ["Class", await classPage(show)];
  if (page === "results") return [`Results of ${id}`, await resultsPage(id)];
  // One person alone has come for the playground.
  const isAlone = !home.is_class && home.tasks.length === 0 && !location.href.includes("#");
  if (page !== "work" && !isAlone) return ["", homePage(home)];
  const bench = new Bench(home, await ask(`tasks/${encodeURIComponent(id ?? "playground")}`), leaving);
  await bench.open();
  return [bench.task.title, bench.element];
}

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  notify();
  try {
    /** @type {Home} */
    const home = await ask("home");
    fill(byId("person"), html("a", { href: "#" }, "Home"), home.is_instructor ? html("a", { href: "#class" }, "Class") : html("span", {}, home.name || home.id));
    const [title, content] = await build(home, signal);
    if (signal.aborted) return;
    byId("title").textContent = title;
    document.title = title ? `${title} · cortado` : "cortado";
    fill(byId("main"), content);
  } catch (error) {
    fill(byId("main"));
    notify("error", /** @type {Error} */ (error).message);
  }
}

addEventListener("hashchange", show);
show();
