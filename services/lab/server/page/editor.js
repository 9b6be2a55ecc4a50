// CodeMirror, with a tab for each file, and the compiler's errors at their lines.
/* global CodeMirror */
import { fill, html } from "viewer/dom.js";
import { notify } from "./requests.js";

export class Editor {
  #tabs = html("div", { class: "tabs files" });
  #place = html("div", { class: "code" });
  element = html("div", { class: "editor" }, this.#tabs, this.#place);
  /** Each file keeps its own cursor and undo history. @type {Map<string, any>} */ #documents = new Map();
  /** @type {{name: string, line: number, message: string}[]} */ #errors = [];
  /** @type {any[]} */ #widgets = [];
  #mirror;
  chosen = "";

  /** @param {import("./work.js").Work} work @param {Task} task */
  constructor(work, task) {
    this.work = work;
    this.handedOut = task.files ?? {};
    this.fixed = task.fixed_files ?? {};
    this.isFree = !task.files;
    this.#mirror = CodeMirror(this.#place, {
      lineNumbers: true, matchBrackets: true, indentUnit: task.is_project ? 2 : 4, screenReaderLabel: "Source code",
      // Tab indents, so Escape is the keyboard's way out.
      extraKeys: { Tab: "indentMore", "Shift-Tab": "indentLess", Esc: () => this.#tabs.querySelector("button")?.focus() },
    });
    this.#mirror.on("change", (/** @type {any} */ mirror, /** @type {any} */ change) => {
      if (change.origin !== "setValue") work.set(`file:${this.chosen}`, mirror.getValue());
    });
    new ResizeObserver(() => this.#mirror.refresh()).observe(this.#place);
  }

  names() {
    const own = this.work.keys().filter((key) => key.startsWith("file:")).map((key) => key.slice("file:".length));
    return this.isFree ? own.sort() : [...Object.keys(this.handedOut), ...Object.keys(this.fixed)];
  }

  /** Shows a file as the work has it now. */
  show(name = this.chosen) {
    const names = this.names();
    this.chosen = name = names.includes(name) ? name : (names[0] ?? "");
    const text = this.fixed[name] ?? this.work.get(`file:${name}`) ?? this.handedOut[name] ?? "";
    if (!this.#documents.has(name)) this.#documents.set(name, CodeMirror.Doc(text, name.endsWith(".java") ? "text/x-java" : "text/x-c++src"));
    const document = this.#documents.get(name);
    if (this.#mirror.getDoc() !== document) {
      this.#mirror.swapDoc(document);
      this.#markErrors();
    }
    if (document.getValue() !== text.replace(/\r\n?/g, "\n")) document.setValue(text);
    this.#mirror.setOption("readOnly", name in this.fixed || !name);
    const tab = (/** @type {string} */ each) =>
      html("button", { "aria-pressed": String(each === name), class: each in this.fixed ? "faint" : "", title: each in this.fixed && "Only for reading", click: () => this.show(each) }, each);
    fill(this.#tabs, names.map(tab), this.isFree && [
      html("button", { class: "faint", click: () => this.#askForFile() }, "+ File"),
      names.length > 1 && html("button", { class: "faint last", click: () => this.#remove() }, "Delete"),
    ]);
  }

  /** @param {string} name @param {string} text */
  add(name, text) {
    const old = this.work.get(`file:${name}`);
    if (old === null || old === text || confirm(`Replace your ${name}?`)) this.work.set(`file:${name}`, text);
    this.show(name);
  }

  #askForFile() {
    const stem = prompt("The name of the new class:")?.trim().replace(/\.java$/, "");
    if (!stem) return;
    if (/^[A-Za-z_]\w*$/.test(stem)) this.add(`${stem}.java`, `public class ${stem} {\n}\n`);
    else notify("error", "A class's name has only letters and digits, and begins with a letter.");
  }

  #remove() {
    if (!confirm(`Delete ${this.chosen}?`)) return;
    this.work.set(`file:${this.chosen}`, null);
    this.show();
  }

  /** Takes what javac or g++ said, and says whether any of it was about these files. @param {string} messages */
  showErrors(messages) {
    const found = [...messages.matchAll(/^([\w-]+\.\w+):(\d+):(?:\d+:)? (?:fatal )?error: (.*)$/gm)];
    this.#errors = found.map(([, name, line, message]) => ({ name, line: Number(line) - 1, message })).filter(({ name }) => this.names().includes(name));
    const [first] = this.#errors;
    if (first) this.show(first.name);
    this.#markErrors();
    if (first) this.#mirror.scrollIntoView({ line: Math.min(first.line, this.#mirror.lastLine()), ch: 0 }, 100);
    return Boolean(first);
  }

  #markErrors() {
    this.#widgets.forEach((widget) => widget.clear());
    this.#widgets = this.#errors
      .filter(({ name }) => name === this.chosen)
      .map(({ line, message }) => this.#mirror.addLineWidget(Math.min(line, this.#mirror.lastLine()), html("div", { class: "line-error" }, message)));
  }
}
