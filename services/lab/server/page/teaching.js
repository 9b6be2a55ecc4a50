// The instructor's two pages: the class with its tasks, and one task's results.
import { fill, html } from "viewer/dom.js";
import { actionButton, ask, download, reporting, showLink } from "./requests.js";

/** @typedef {import("viewer/dom.js").Child} Child */

/** @param {string} id @param {Child[]} headings @param {(Child | Child[])[][]} rows */
function table(id, headings, rows) {
  return html("div", { class: "card wide" }, html("table", { id }, html("thead", {}, html("tr", {}, headings.map((cell) => html("th", {}, cell)))),
    html("tbody", {}, rows.map((cells) => html("tr", {}, cells.map((cell) => html("td", {}, cell)))))));
}

/** It holds the browser's own time, and gives 0 when it is empty. @param {number | null} seconds @param {string} label @param {(seconds: number) => Promise<unknown>} change */
function timeField(seconds, label, change) {
  const offset = new Date(1000 * (seconds ?? 0)).getTimezoneOffset();
  const value = seconds ? new Date(1000 * (seconds - 60 * offset)).toISOString().slice(0, 16) : "";
  // A year that is half typed is no deadline yet.
  const onChange = async (/** @type {any} */ { target }) => target.validity.valid && change(target.value ? new Date(target.value).getTime() / 1000 : 0);
  return html("input", { type: "datetime-local", min: "2000-01-01T00:00", value, "aria-label": label, change: reporting(onChange) });
}

/** @param {Student} student */
function nameOf({ id, name, is_retired }) {
  return [name || id, html("span", { class: "faint" }, `${name && ` ${id}`}${is_retired ? " (retired)" : ""}`)];
}

/** @param {Terms} task */
function pathOf(task) {
  return `tasks/${encodeURIComponent(task.id)}`;
}

/** @param {Terms} task */
function taskRow(task) {
  const change = (/** @type {object} */ terms) => ask(`${pathOf(task)}/terms`, terms);
  const toggle = (/** @type {"is_open" | "is_released"} */ key, /** @type {string} */ label, question = "") => {
    const onChange = async (/** @type {any} */ { target }) => {
      const wanted = target.checked;
      target.checked = task[key];
      if (wanted && question && !confirm(question)) return;
      await change({ [key]: wanted });
      target.checked = task[key] = wanted;
    };
    return html("input", { type: "checkbox", checked: task[key], "aria-label": `${label}: ${task.id}`, change: reporting(onChange) });
  };
  const attempts = html("input", { type: "number", min: 1, max: 1000, placeholder: "any", value: task.attempts || "", "aria-label": `Attempts: ${task.id}`,
    change: reporting((event) => change({ attempts: Number(event.target.value) })) });
  return [
    [html("a", { href: `#work/${task.id}` }, task.title), html("span", { class: task.is_marked ? "badge marked" : "badge" }, task.is_marked ? "marked" : "practice")],
    toggle("is_open", "Open"),
    task.is_marked && timeField(task.deadline, `Deadline: ${task.id}`, (deadline) => change({ deadline })),
    task.is_marked && attempts,
    task.is_marked && toggle("is_released", "Released", "Show everybody the answers? No later check counts, even for a student who has more time."),
    html("a", { href: `#results/${task.id}` }, "Results"),
  ];
}

/** @param {() => Promise<void>} reload */
export async function classPage(reload) {
  /** @type {{stock: {name: string, title: string}[], tasks: Terms[], students: Student[]}} */
  const { stock, tasks, students } = await ask("class");
  const path = /** @type {HTMLInputElement} */ (html("input", { placeholder: "/srv/labs/my-lab", "aria-label": "Path on the server", hidden: true }));
  const source = /** @type {HTMLSelectElement} */ (html("select", { "aria-label": "Lab or project", change: () => (path.hidden = source.value !== "") },
    stock.map(({ name, title }) => html("option", { value: name }, `${title} (${name})`)), html("option", { value: "" }, "One of your own, by its folder on the server…")));
  const add = (/** @type {boolean} */ is_marked) => ask("class/tasks", { source: source.value || path.value.trim(), is_marked }).then(reload);

  const replaceLink = async (/** @type {Student} */ student) => {
    if (!confirm(`Replace the link of ${student.name || student.id}? The old one stops working, and the work stays.`)) return;
    showLink(`Send this to ${student.name || student.id}. It is shown only once:`, (await ask("class/links", { student: student.id })).link);
  };
  const studentRow = (/** @type {Student} */ student) => [
    nameOf(student), ...tasks.map(({ id }) => student.scores[id]?.join(" of ") ?? "–"),
    !student.is_retired && actionButton("Replace link", () => replaceLink(student)),
  ];
  return html("div", { class: "sheet" },
    html("h2", {}, "Labs and projects"),
    tasks.length > 0 && table("tasks", ["Task", "Open", "Deadline, in your time zone", "Attempts", "Answers released", ""], tasks.map(taskRow)),
    html("p", { class: "row" }, source, path, actionButton("Add as practice", () => add(false), "main"), actionButton("Add as marked work", () => add(true), "main")),
    html("p", { class: "faint" }, "Marked work gives each student a secret problem. It begins closed: set its deadline and attempts, and then open it."),
    html("h2", {}, "Students"),
    students.length > 0 ? table("students", ["Student", ...tasks.map(({ id }) => id), ""], students.map(studentRow))
      : html("p", { class: "faint" }, "There are none. To have a class, start the server with --roster."));
}

/** @param {string} id */
export async function resultsPage(id) {
  const path = `tasks/${encodeURIComponent(id)}`;
  const sheet = html("div", { class: "sheet" });
  const scores = html("div");
  /** @returns {Promise<Results>} */
  const fetchResults = () => ask(`${path}/results`);
  const results = await fetchResults();
  const drawScores = (/** @type {Results} */ now) => fill(scores, byStudent(now));
  drawScores(results);
  return fill(sheet,
    html("div", { class: "row" }, html("h2", {}, results.task.title), actionButton("Download the marks", () => download(`${path}/marks`, `${id}-marks.csv`), "main last")),
    byQuestion(results.students), html("h2", {}, "By student"), scores,
    questionsOf(results.students, true).map((question) => explanations(results, question, () => fetchResults().then(drawScores))));
}

/** Questions may depend on the seed, so no one student need have them all. @param {Student[]} students @param {boolean} ofProse */
function questionsOf(students, ofProse) {
  const all = students.flatMap(({ marks }) => marks).filter((mark) => (mark.kind === "text") === ofProse && mark.prompt !== "");
  return [...new Map(all.map((mark) => [mark.name, mark])).values()];
}

/** @param {Student[]} students */
function byQuestion(students) {
  const rows = questionsOf(students, false).map(({ name, prompt }) => {
    const marks = students.flatMap((student) => student.marks.filter((mark) => mark.name === name));
    const missed = marks.filter((mark) => !mark.is_right).length;
    const isHard = 2 * missed >= marks.length;
    const bar = html("span", { class: isHard ? "share hard" : "share" }, html("span", { style: `width: ${(100 * missed) / marks.length}%` }));
    return [html("code", {}, name), prompt, bar, html("b", { class: isHard ? "wrong" : "faint" }, `${missed} of ${marks.length}`)];
  });
  return rows.length > 0 ? table("questions", ["Question", "As one student has it", "Missed by", ""], rows) : html("p", { class: "faint" }, "Nobody has handed anything in yet.");
}

/** @param {Results} results */
function byStudent({ task, students }) {
  const questions = questionsOf(students, false);
  const cell = (/** @type {Mark | undefined} */ mark) => {
    const sign = mark?.near_miss ? "≈" : "✗";
    return mark && html("span", { class: mark.is_right ? "right" : "wrong", title: mark.advice || mark.given }, mark.is_right ? "✓" : sign);
  };
  const row = (/** @type {Student} */ student) => [
    nameOf(student), student.marks.length > 0 ? `${student.points} of ${student.possible}` : "–",
    ...questions.map(({ name }) => cell(student.marks.find((mark) => mark.name === name))),
    html("span", { class: "faint", title: student.notes.join("\n") }, student.flags.join(", ")),
    task.is_marked && timeField(student.extension, `More time: ${student.id}`, (deadline) => ask(`${pathOf(task)}/extension`, { student: student.id, deadline })),
  ];
  return table("scores", ["Student", "Points", ...questions.map(({ name }) => name), "Flags", task.is_marked && "More time, until"], students.map(row));
}

/** @param {Results} results @param {Mark} question @param {() => Promise<unknown>} onAward */
function explanations({ task, students, explanations }, { name, prompt }, onAward) {
  const { model, rubric } = explanations[name] ?? { model: "The lab has no model answer or rubric for this question.", rubric: [] };
  const most = rubric.length || 2;
  const answer = (/** @type {Student} */ student) => {
    const written = student.marks.find((mark) => mark.name === name);
    const award = async (/** @type {any} */ { target }) => {
      await ask(`${pathOf(task)}/points`, { student: student.id, question: name, points: target.value === "" ? null : Number(target.value) });
      await onAward();
    };
    const value = student.marks.find((mark) => mark.name === `${name}-points`)?.given;
    return written && html("div", { class: "card essay" },
      html("div", { class: "row" }, html("span", {}, nameOf(student)),
        html("label", { class: "last" }, html("input", { type: "number", min: 0, max: most, value, "aria-label": `Points for ${name}: ${student.id}`, change: reporting(award) }), ` of ${most}`)),
      html("p", { class: written.given ? "" : "faint" }, written.given || "Not written."));
  };
  return html("section", {}, html("h2", {}, prompt), html("div", { class: "reading" }, html("div", {}, students.map(answer)),
    html("aside", { class: "answer" }, html("p", {}, model), rubric.length > 0 && [html("b", {}, "A point for each:"), html("ul", {}, rubric.map((line) => html("li", {}, line)))])));
}
