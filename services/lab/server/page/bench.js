// The page on which one works. Each kind of task fills the same two sides:
//
//   playground   the editor and the settings   |   the output, or the viewer
//   lab          the handout, and the form     |   the viewer, or the source
//   project      the handout, and the tests    |   the editor, or the viewer
import { fill, html } from "viewer/dom.js";
import { Editor } from "./editor.js";
import { Marks } from "./marks.js";
import { actionButton, ask, download, Refusal, showLink, when } from "./requests.js";
import { Work } from "./work.js";

const COLLECTORS = ["generational", "semispace", "mark-sweep", "concurrent", "none"];
const HELLO = `public class Main {
    public static void main(String[] args) {
        System.out.println("Hello, world");
    }
}
`;

export class Bench {
  /** @type {Map<string, HTMLInputElement>} */ #fields = new Map();
  #output = html("pre", { id: "output", tabindex: 0 }, html("span", { class: "faint" }, "Run shows what the program prints. Step shows how the VM runs it."));
  #viewer = html("div", { id: "viewer" }, html("p", { class: "empty" }, "Press Step to watch the run."));
  #tabs = html("div", { class: "tabs" });
  #older = html("details", { id: "overwritten" });
  /** @type {Record<string, HTMLElement>} */ #panes = {};
  /** @type {HTMLSelectElement | null} */ #runs = null;
  element = html("div", { id: "bench" });

  /** @param {Home} home @param {Task} task @param {AbortSignal} leaving */
  constructor(home, task, leaving) {
    this.home = home;
    this.task = task;
    this.leaving = leaving;
    this.path = `tasks/${encodeURIComponent(task.id)}`;
    this.work = new Work(home.id, task.id);
    this.editor = new Editor(this.work, task);
  }

  async open() {
    const { task, work, editor } = this;
    await work.open();
    const left = task.samples ? this.#playground(task.samples) : this.#assignment();
    const tools = [
      this.home.is_instructor && actionButton("Share", () => this.#share()),
      actionButton("Download", () => work.save().then(() => download(`${this.path}/folder`, `${task.id}.zip`))),
      html("button", { id: "widen", click: () => this.element.classList.toggle("wide") }, "Widen"),
    ];
    fill(this.element, html("div", { class: "side" }, this.#older, left),
      html("div", { class: "side card" }, html("div", { class: "bar" }, this.#tabs, !task.samples && this.#stepControls(), html("span", { class: "last" }, tools)), Object.values(this.#panes)));
    this.showPane(Object.keys(this.#panes)[0]);
    work.onNews = () => this.#showWork();
    addEventListener("focus", () => work.refresh(), { signal: this.leaving });
    if (editor.names().length === 0) editor.add("Main.java", HELLO);
    this.#showWork();
    // The browser keeps this through a reload.
    addEventListener("beforeunload", () => history.replaceState({ anchor: this.#anchor() }, ""), { signal: this.leaving });
    // A person has one run, and only Step may end it.
    if (task.viewer?.task === task.id) this.#resume(task.viewer.run);
    else if (task.questions && !task.viewer) this.#step().catch((error) => fill(this.#viewer, html("pre", { class: "error" }, error.message)));
  }

  /** An input that saves itself. @param {string} tag @param {string} key @param {Record<string, string | number>} attributes @param {Node[]} options */
  field(tag, key, attributes, options = []) {
    const field = /** @type {HTMLInputElement} */ (html(tag, { name: key, autocomplete: "off", ...attributes }, options));
    field.addEventListener("input", () => this.work.set(key, field.value));
    this.#fields.set(key, field);
    return field;
  }

  /** @param {string} name */
  showPane(name) {
    for (const [each, pane] of Object.entries(this.#panes)) pane.hidden = each !== name;
    fill(this.#tabs, Object.keys(this.#panes).map((each) => html("button", { "aria-pressed": String(each === name), click: () => this.showPane(each) }, each)));
  }

  /** @param {string} messages */
  showErrors(messages) {
    const hasAny = this.editor.showErrors(messages);
    if (hasAny && this.#panes.Source) this.showPane("Source");
    return hasAny;
  }

  #showWork() {
    const { work } = this;
    for (const [key, field] of this.#fields) {
      if (field.value !== (work.get(key) ?? "")) field.value = work.get(key) ?? "";
    }
    this.editor.show();
    this.#older.hidden = work.overwritten.length === 0;
    fill(this.#older, html("summary", {}, "Two tabs changed the same thing. The older text is kept here."),
      work.overwritten.map(({ key, text, at }) => html("div", {}, html("b", {}, key.replace(/^\w+:/, "")), `, replaced ${when(at)}`, html("pre", {}, text))));
  }

  /** @param {Record<string, string>} samples */
  #playground(samples) {
    this.#panes = { Output: this.#output, Viewer: this.#viewer };
    const labelled = (/** @type {string} */ label, /** @type {Node} */ field) => html("label", { class: label.toLowerCase() }, label, field);
    const collectors = COLLECTORS.map((name, i) => html("option", { value: i > 0 ? name : "" }, name));
    const chooser = html("select", { "aria-label": "Samples", class: "last", change: (event) => this.#takeSample(event.target, samples) },
      html("option", { value: "" }, "Start from a sample…"), Object.keys(samples).map((name) => html("option", {}, name)));
    return html("div", { class: "card fills" },
      html("div", { class: "bar" }, actionButton("Run", () => this.#run(), "main"), actionButton("Step", () => this.#step(), "main"), chooser),
      this.editor.element,
      html("div", { class: "settings" },
        labelled("Collector", this.field("select", "collector", {}, collectors)),
        labelled("Seed", this.field("input", "seed", { placeholder: "1", inputmode: "numeric" })),
        labelled("Flags", this.field("input", "flags", { placeholder: "such as -Xmn64k -Xlog:gc", spellcheck: "false" })),
        labelled("Arguments", this.field("input", "arguments", { spellcheck: "false" })),
        labelled("Input", this.field("textarea", "input", { rows: 1, placeholder: "for Run" }))));
  }

  /** A sample names the flags that it needs. @param {HTMLSelectElement} chooser @param {Record<string, string>} samples */
  #takeSample(chooser, samples) {
    const text = samples[chooser.value];
    this.editor.add(chooser.value, text);
    const flags = /^\/\/ flags: (.*)/m.exec(text)?.[1];
    if (flags) this.work.set("flags", flags);
    chooser.value = "";
    this.#showWork();
  }

  #assignment() {
    const panes = { Viewer: this.#viewer, Source: this.editor.element };
    this.#panes = this.task.is_project ? { Source: panes.Source, Viewer: panes.Viewer } : panes;
    // The server made it from the instructor's Markdown, in which any HTML stays text.
    const handout = new DOMParser().parseFromString(this.task.handout ?? "", "text/html").body;
    const answering = this.task.is_project ? "Write your code under Source" : "The form below is answers.txt";
    const note = html("p", { class: "faint" }, `You need no terminal here. ${answering}, and Check is cortado-lab check. `,
      "For cortado-lab step or view, choose a run and press Step. Commands go in the viewer's (lab) box.");
    return [html("article", { class: "card", id: "handout", tabindex: 0 }, note, [...handout.childNodes]), new Marks(this).element];
  }

  #stepControls() {
    const options = (this.task.runs ?? []).map(({ name, about }) => html("option", { value: name }, `${name}: ${about}`));
    this.#runs = /** @type {HTMLSelectElement} */ (html("select", { "aria-label": "Run", id: "runs" }, options));
    const seed = this.task.is_project && this.field("input", "seed", { placeholder: "seed 1", "aria-label": "Seed", size: 6 });
    return [this.#runs, seed, actionButton("Step", () => this.#step(), "main")];
  }

  /** Gives null if the code does not compile. @param {string} route */
  async #launch(route) {
    await this.work.save();
    this.editor.showErrors("");
    try {
      return await ask(`${this.path}/${route}`, { run: this.#runs?.value ?? this.editor.chosen });
    } catch (error) {
      if (!(error instanceof Refusal) || !this.showErrors(error.message)) throw error;
      fill(this.#output, html("span", { class: "error" }, error.message));
      if (this.#panes.Output) this.showPane("Output");
      return null;
    }
  }

  async #run() {
    this.showPane("Output");
    fill(this.#output, html("span", { class: "faint" }, "Running…"));
    const ending = await this.#launch("run").catch((error) => {
      fill(this.#output);
      throw error;
    });
    if (!ending) return;
    const last = ending.passed_limit ? `It was stopped, because it ${ending.passed_limit}.` : `It ended with status ${ending.status}.`;
    fill(this.#output, ending.output, html("span", { class: "error" }, ending.errors), html("span", { class: "ending" }, last));
  }

  async #step() {
    if (await this.#launch("step")) this.#showViewer("");
  }

  /** Shows the run that the server has already. @param {string} run */
  #resume(run) {
    if (this.#runs) this.#runs.value = run;
    this.#showViewer(history.state?.anchor ?? "");
  }

  /** @param {string} anchor Such as "#12". Without one, the viewer shows the stop that the server is at. */
  #showViewer(anchor) {
    fill(this.#viewer, html("iframe", { src: `${this.path}/viewer/${anchor}`, title: "The viewer" }));
    this.showPane("Viewer");
  }

  /** The viewer keeps the stop on show in its address. */
  #anchor() {
    return this.#viewer.querySelector("iframe")?.contentWindow?.location.hash ?? "";
  }

  async #share() {
    const stop = Number(this.#anchor().slice(1));
    showLink(`Anybody with this link sees the stops so far, beginning at stop ${stop}:`, (await ask(`${this.path}/share`, { stop })).link);
  }
}
