// A lab's form or a project's tests, with Check and Reveal, and what they say.
import { fill, html } from "viewer/dom.js";
import { actionButton, ask, termsOf } from "./requests.js";

const WHILE_WAITING = 700;

export class Marks {
  #status = html("p", { id: "standing", role: "status" });
  #terms = html("p", { class: "faint", id: "terms" });
  #trouble = html("pre", { class: "error" });
  #tests = html("div");
  #solution = html("div");
  /** Below each question. @type {Map<string, {verdict: Element, answer: Element}>} */ #places = new Map();
  #revealButton = actionButton("Reveal", () => this.#reveal());
  /** @type {Standing | null} */ #standing = null;
  #timer = 0;

  /** @param {import("./bench.js").Bench} bench */
  constructor(bench) {
    this.bench = bench;
    const { questions, facts } = bench.task;
    this.element = html("section", { class: "card", id: "marks" },
      html("div", { class: "bar" }, actionButton("Check", () => this.#check(), "main"), this.#revealButton, html("div", {}, this.#status, this.#terms)),
      html("div", { class: "scrolls" }, this.#trouble, facts && html("p", { class: "facts" }, facts.join(" ")),
        (questions ?? []).map((question) => this.#row(question)), this.#tests, this.#solution));
    this.#poll();
  }

  /** @param {Question} question */
  #row({ name, kind, prompt, points, form, choices }) {
    const { bench } = this;
    const place = { verdict: html("div"), answer: html("div") };
    this.#places.set(name, place);
    const key = `answer:${name}`;
    let field = null;
    if (kind === "choice") {
      field = bench.field("select", key, {}, [html("option"), ...(choices ?? []).map(({ letter, text }) => html("option", { value: letter }, `${letter}) ${text}`))]);
    } else if (kind !== "check") {
      field = kind === "text" ? bench.field("textarea", key, { rows: 3 }) : bench.field("input", key, { placeholder: form, spellcheck: "false" });
    }
    const worth = kind === "text" ? "for your instructor" : `${points} ${points === 1 ? "point" : "points"}`;
    return html("div", { class: "question", "data-name": name },
      html("label", {}, html("span", {}, html("code", {}, name), " ", prompt, " ", html("span", { class: "faint" }, `(${worth})`)), field), place.verdict, place.answer);
  }

  async #check() {
    const terms = this.#standing;
    const { work } = this.bench;
    const costsAttempt = terms?.is_marked && terms.attempts > terms.used;
    if (costsAttempt && !work.keys().some((key) => work.get(key)?.trim())) throw new Error("You have written nothing yet, so no attempt was used.");
    if (costsAttempt && !confirm(`Use attempt ${terms.used + 1} of ${terms.attempts}? Your best one counts.`)) return;
    await work.save();
    this.#show(await ask(`${this.bench.path}/check`, {}), true);
  }

  #poll(isOwn = false) {
    if (this.bench.leaving.aborted) return;
    ask(`${this.bench.path}/check`).then((standing) => this.#show(standing, isOwn), () => this.#pollSoon(isOwn, 5 * WHILE_WAITING));
  }

  /** @param {boolean} isOwn */
  #pollSoon(isOwn, delay = WHILE_WAITING) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#poll(isOwn), delay);
  }

  /** @param {Standing} standing @param {boolean} isOwn Whether the check was asked for on this page. */
  #show(standing, isOwn) {
    this.#standing = standing;
    const { place, result, points, possible } = standing;
    this.#terms.textContent = termsOf(standing);
    this.#revealButton.hidden = standing.is_marked && !standing.is_released && !this.bench.home.is_instructor;
    // The last result is still there to read, but must not pass for the new one.
    this.element.classList.toggle("waiting", place !== null);
    if (place !== null) {
      this.#status.textContent = place === 0 ? "Handed in. Checking…" : `Handed in. It is number ${place} in the queue.`;
      return this.#pollSoon(isOwn);
    }
    this.#status.textContent = standing.is_marked ? "Not handed in yet. Check hands it in." : "Not checked yet.";
    if (result?.points !== undefined) {
      const total = points === result.points && possible === result.possible ? "" : ` You have ${points} of ${possible}.`;
      this.#status.textContent = `${result.points} of ${result.possible} points${total && " in this check"}.${total}`;
    }
    this.#trouble.textContent = result?.trouble ?? "";
    if (isOwn) this.bench.showErrors(result?.trouble ?? "");
    const marks = result?.marks ?? [];
    for (const mark of marks) {
      const place = this.#places.get(mark.name)?.verdict;
      if (place && mark.kind !== "text") fill(place, html("p", { class: mark.is_right ? "right" : "wrong" }, mark.is_right ? `Right${mark.given && `: ${mark.given}`}` : mark.advice));
    }
    // Later failures mostly have the first one's cause.
    const firstFailure = marks.find((mark) => !mark.is_right);
    if (this.bench.task.is_project) fill(this.#tests, marks.map((mark) => testRow(mark, mark === firstFailure)));
  }

  async #reveal() {
    const { answers, files } = await ask(`${this.bench.path}/reveal`, {});
    for (const [name, { answer }] of this.#places) {
      const { value, reasoning, rubric } = answers[name] ?? {};
      if (value === undefined) continue;
      const isCheck = value === "true" || value === "false";
      fill(answer, html("div", { class: "answer" }, !isCheck && html("p", { class: rubric ? "" : "value" }, value), reasoning,
        rubric && html("ul", {}, rubric.map((/** @type {string} */ line) => html("li", {}, line)))));
    }
    fill(this.#solution, Object.entries(files).map(([name, text]) => html("details", { class: "answer", open: this.bench.task.is_project }, html("summary", {}, `A model of ${name}`), html("pre", {}, text))));
    if (this.bench.task.is_project) this.#solution.scrollIntoView();
  }
}

/** @param {Mark} mark @param {boolean} isOpen */
function testRow({ name, prompt, points, is_right, advice }, isOpen) {
  return html("details", { class: "test", open: isOpen && advice !== "" },
    html("summary", {}, html("b", { class: is_right ? "right" : "wrong" }, `${is_right ? points : 0} of ${points}`), html("code", {}, name), prompt),
    html("pre", {}, advice || "There is no more to say of this test."));
}
