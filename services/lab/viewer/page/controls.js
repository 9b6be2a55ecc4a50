// Buttons, keys and the command line. One table of actions gives the buttons, the keys and the help.
import { byId, fill, html, span } from "viewer/dom.js";
import { number } from "viewer/format.js";
import { panelKeys } from "viewer/inspector.js";
import { load, save } from "viewer/saved.js";

/** @typedef {import("viewer/commands.js").Commands} Commands */
/**
 * @typedef {object} Action
 * @property {string} key As KeyboardEvent names it.
 * @property {string} help
 * @property {() => void} run
 * @property {string} [label] If it has a button.
 * @property {string} [place] The id of the button's parent.
 * @property {() => boolean} [isEnabled]
 */

/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };
const SCROLLING_KEY = /^(Arrow|Page|Home$|End$)/;

/** @param {string} key */
function keyCap(key) {
  return KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

function toggleTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  save("theme", (root.dataset.theme = isDark ? "light" : "dark"));
}

/** @param {string} id */
function openDialog(id) {
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

export class Controls {
  /** @type {Map<Action, HTMLElement>} */ #buttons = new Map();
  #scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  #command = /** @type {HTMLInputElement} */ (byId("command"));

  /**
   * @param {import("viewer/view.js").View} view
   * @param {import("viewer/timeline.js").Timeline} timeline
   * @param {import("viewer/layout.js").Layout} layout
   */
  constructor(view, timeline, layout) {
    this.view = view;
    this.timeline = timeline;
    this.layout = layout;
    const { commands } = view;
    this.actions = [...this.#browsing(), ...(commands ? this.#running(commands) : this.#skipping()), ...this.#looking(), ...panelKeys(view)];
    for (const action of this.actions) this.#offer(action);
    addEventListener("keydown", (event) => this.#onKey(event));
    this.#scrubber.oninput = () => view.goTo(this.#scrubber.valueAsNumber);
    if (load("theme")) document.documentElement.dataset.theme = load("theme");
    byId("theme").onclick = toggleTheme;
    byId("help-button").onclick = () => openDialog("help");
    byId("panes-button").onclick = () => openDialog("panes");
    for (const dialog of document.querySelectorAll("dialog")) {
      for (const button of dialog.querySelectorAll("button")) button.addEventListener("click", () => dialog.close(button.value));
    }
    if (commands) this.#openPrompt(commands);
  }

  draw() {
    const { position, stop, recording, notice } = this.view;
    const last = recording.stops.length - 1;
    for (const [action, button] of this.#buttons) button.toggleAttribute("disabled", action.isEnabled?.() === false);
    this.#scrubber.max = String(last);
    this.#scrubber.valueAsNumber = position;
    fill(byId("position"), `stop ${number(position)} of ${number(last)}`, span("tick", `tick ${number(stop.tick)}`));
    fill(byId("notice"), notice.text).className = notice.isError ? "error" : "";
    fill(byId("breakpoints"), this.view.breakpoints.map((breakpoint) => this.#breakpoint(breakpoint)));
  }

  /** @param {Breakpoint} breakpoint */
  #breakpoint({ id, on }) {
    const click = () => this.view.commands?.run(`delete ${id}`);
    const text = on.replace(/^(line|method) /, "");
    return html("button", { id: `breakpoint-${id}`, title: `Delete breakpoint ${id}`, "aria-label": `Delete the breakpoint on ${text}`, click }, text, span("faint", " ×"));
  }

  /** @returns {Action[]} */
  #browsing() {
    const { view } = this;
    return [
      {
        key: "ArrowLeft", label: "Back", help: "The stop before",
        run: () => view.goTo(view.position - 1), isEnabled: () => view.position > 0,
      },
      {
        key: "ArrowRight", label: "Forward", help: view.commands ? "The next stop, phase or bytecode" : "The next stop",
        run: () => this.#forward(), isEnabled: () => !view.isAtLastStop || view.canAsk,
      },
      { key: "Home", help: "The first stop", run: () => view.goTo(0) },
      { key: "End", help: "The last stop", run: () => view.goTo(Infinity) },
    ];
  }

  /** @param {Commands} commands @returns {Action[]} */
  #running(commands) {
    const { view } = this;
    const moves = [
      ["s", "Step", "Run one bytecode"],
      ["l", "Line", "Run to the next line, into calls"],
      ["n", "Next", "Run to the next line, over calls"],
      ["f", "Finish", "Run until the chosen frame returns"],
      ["p", "Phase", "Run one phase of a safepoint"],
      ["c", "Continue", "Run to a breakpoint"],
    ];
    return [
      ...moves.map(([key, label, help]) => ({
        key, label, help, run: () => commands.run(label.toLowerCase()), isEnabled: () => view.canAsk,
      })),
      {
        key: "r", label: "Reverse", help: "Go back to the latest hit of a breakpoint or watchpoint", run: () => commands.run("reverse-continue"),
        isEnabled: () => view.activity === "stopped" && view.position > 0 && view.breakpoints.length > 0,
      },
      { key: "Escape", label: "Pause", help: "Pause, or close what is open", run: () => commands.pause(), isEnabled: () => view.isRunning },
      { key: ":", help: "Type a command", run: () => this.#command.focus() },
    ];
  }

  /** In place of running, an exported file skips to the next stop of a kind. @returns {Action[]} */
  #skipping() {
    const { view } = this;
    /** @type {[string, string, string[]][]} */
    const targets = [
      ["p", "safepoint", ["request"]],
      ["b", "TLAB", ["tlab"]],
      ["c", "code event", ["compile", "deopt", "sweep"]],
    ];
    return targets.map(([key, name, kinds]) => {
      const next = () => view.recording.stops.findIndex((stop, i) => i > view.position && kinds.includes(stop.kind));
      const label = `Next ${name}`;
      return { key, label, help: `The next ${name}`, run: () => view.goTo(next()), isEnabled: () => next() >= 0 };
    });
  }

  /** @returns {Action[]} */
  #looking() {
    const { view, timeline, layout } = this;
    return [
      { key: "ArrowUp", help: "The thread above", run: () => timeline.chooseNeighbour(-1) },
      { key: "ArrowDown", help: "The thread below", run: () => timeline.chooseNeighbour(1) },
      { key: "-", label: "−", place: "zoom", help: "Zoom out", run: () => timeline.zoom(2) },
      { key: "+", label: "+", place: "zoom", help: "Zoom in", run: () => timeline.zoom(1 / 2) },
      { key: "0", label: "All", place: "zoom", help: "Show the whole run", run: () => timeline.showAll() },
      { key: "z", label: "Auto", place: "zoom", help: "Zoom to each safepoint or deadlock", run: () => timeline.follow() },
      { key: "[", help: "Earlier on the timeline", run: () => timeline.pan(-1 / 4) },
      { key: "]", help: "Later on the timeline", run: () => timeline.pan(1 / 4) },
      { key: "a", help: "Unfold the JDK's threads and frames", run: () => view.change({ showsAll: !view.showsAll }) },
      { key: "m", help: "Enlarge the pane that has the focus, or the panel", run: () => layout.enlarge(document.activeElement?.closest(".pane")?.id ?? "inspector") },
      { key: "v", help: "Show and hide panes", run: () => openDialog("panes") },
      { key: "t", help: "Light or dark", run: toggleTheme },
      { key: "?", help: "This list", run: () => openDialog("help") },
    ];
  }

  /** @param {Action} action */
  #offer(action) {
    const { key, label, place, help, run } = action;
    byId("keys").append(html("div", {}, html("dt", {}, html("kbd", {}, keyCap(key))), html("dd", {}, help)));
    if (!label) return;
    const cap = !place && html("kbd", { "aria-hidden": true }, keyCap(key));
    const button = html("button", { id: `do-${key}`, click: run, title: `${help} (${keyCap(key)})` }, label, cap);
    this.#buttons.set(action, button);
    byId(place ?? "controls").append(button);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { view } = this;
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
    if (isTaken || !view.hasBegun) return;
    const target = event.target instanceof HTMLElement ? event.target : document.body;
    if (event.key === "Escape") return this.#escape(target);
    if (target.matches("input:not([type=range]), textarea, select")) return;
    if (SCROLLING_KEY.test(event.key) && target.matches(".text, .text a")) return;

    // A presenter's remote control sends Page Up and Page Down.
    const synonym = { PageUp: "ArrowLeft", PageDown: "ArrowRight", "=": "+" }[event.key];
    const key = synonym ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const action = this.actions.find((candidate) => candidate.key === key);
    if (!action) return;
    event.preventDefault();
    // A held key must not queue more steps than the VM can take.
    if (action.isEnabled?.() !== false && !(event.repeat && view.commands?.isBusy)) action.run();
  }

  /** Each press undoes one thing. @param {HTMLElement} target */
  #escape(target) {
    const { view } = this;
    const hadKeys = target.matches("input:not([type=range]), select, .text, .text a, .gutter, .splitter");
    if (hadKeys) target.blur();
    if (view.isRunning || (view.commands?.isBusy && !hadKeys)) view.commands?.pause();
    else if (hadKeys) return;
    else if (view.object && document.querySelector(".panel:not([hidden]) .card")) view.change({ objectId: null, objectAddress: null });
    else if (!this.layout.restore()) view.say("");
  }

  #forward() {
    const { view } = this;
    if (!view.isAtLastStop) return view.goTo(view.position + 1);
    // Within a pause of the collector, a step would be one object.
    view.commands?.run(() => (view.stop.kind === "exit" ? null : view.stop.safepoint && view.stop.kind !== "release" ? "phase" : "step"));
  }

  /** @param {Commands} commands */
  #openPrompt(commands) {
    byId("prompt").hidden = false;
    byId("prompt").onsubmit = (event) => {
      event.preventDefault();
      if (!this.view.hasBegun) return;
      commands.run(this.#command.value);
      this.#command.value = "";
    };
    this.#command.oninput = async () => {
      const line = this.#command.value;
      const words = await commands.server.completions(line).catch(() => []);
      fill(byId("completions"), words.map((word) => html("option", { value: line.replace(/\S*$/, "") + word })));
    };
  }
}
