// Buttons, keys and the command line. One table of actions gives the buttons, the keys and the help.
import { byId, fill, html, span } from "viewer/dom.js";
import { number } from "viewer/format.js";
import { availablePanels } from "viewer/inspector.js";
import { chainsOf } from "viewer/leaks.js";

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
const MOST_REPLIES = 50;

/** @param {string} key */
function keyCap(key) {
  return KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

function toggleTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

export class Controls {
  /** @type {Map<Action, HTMLElement>} */ #buttons = new Map();
  #scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  #command = /** @type {HTMLInputElement} */ (byId("command"));
  #help = /** @type {HTMLDialogElement} */ (byId("help"));
  /** Commands wait their turn, so that quick key presses are not lost. */ #queue = Promise.resolve();
  #pending = 0;

  /**
   * @param {import("viewer/view.js").View} view
   * @param {import("viewer/timeline.js").Timeline} timeline
   * @param {import("viewer/server.js").Server | null} server
   */
  constructor(view, timeline, server) {
    this.view = view;
    this.timeline = timeline;
    this.server = server;
    this.actions = [...this.#browsing(), ...(server ? this.#running(server) : this.#skipping()), ...this.#looking()];
    for (const action of this.actions) this.#offer(action);
    byId("keys").append(html("dt", {}, html("kbd", {}, "1 2 3 …")), html("dd", {}, "Choose a panel"));
    addEventListener("keydown", (event) => this.#onKey(event));
    this.#scrubber.oninput = () => view.goTo(this.#scrubber.valueAsNumber);
    this.#help.onclick = () => this.#help.close();
    byId("theme").onclick = toggleTheme;
    byId("help-button").onclick = () => this.#help.showModal();
    for (const pane of document.querySelectorAll(".pane")) {
      pane.querySelector("h2")?.addEventListener("click", () => this.#enlarge(pane.id));
    }
    if (server) this.#openPrompt(server);
  }

  draw() {
    const { position, stop, recording, run, isAtLastStop } = this.view;
    const last = recording.stops.length - 1;
    for (const [action, button] of this.#buttons) button.toggleAttribute("disabled", action.isEnabled?.() === false);
    this.#scrubber.max = String(last);
    this.#scrubber.valueAsNumber = position;
    fill(byId("position"), `stop ${number(position)} of ${number(last)}`, span("tick", `tick ${number(stop.tick)}`));
    document.body.ariaBusy = String(this.#pending > 0);
    if (run.is_cut_short) this.#say(isAtLastStop ? "The recording ends here, before the program did." : "");
  }

  /** @param {Error} error */
  fail = (error) => this.#say(error.message, true);

  /** @returns {Action[]} */
  #browsing() {
    const { view } = this;
    return [
      {
        key: "ArrowLeft", label: "Back", help: "The stop before",
        run: () => view.goTo(view.position - 1), isEnabled: () => view.position > 0,
      },
      {
        key: "ArrowRight", label: "Forward", help: this.server ? "The next stop, phase or bytecode" : "The next stop",
        run: () => this.#forward(), isEnabled: () => !view.isAtLastStop || this.#canRun(),
      },
      { key: "Home", help: "The first stop", run: () => view.goTo(0) },
      { key: "End", help: "The last stop", run: () => view.goTo(Infinity) },
    ];
  }

  /** @param {import("viewer/server.js").Server} server @returns {Action[]} */
  #running(server) {
    const moves = [
      ["s", "Step", "Run one bytecode"],
      ["l", "Line", "Run to the next line, into calls"],
      ["n", "Next", "Run to the next line, over calls"],
      ["f", "Finish", "Run until this method returns"],
      ["p", "Phase", "Run one phase of a safepoint"],
      ["c", "Continue", "Run to a breakpoint"],
    ];
    return [
      ...moves.map(([key, label, help]) => ({
        key, label, help, run: () => this.#execute(label.toLowerCase()), isEnabled: () => this.#canRun(),
      })),
      {
        key: "Escape", label: "Pause", help: "Pause the run",
        run: () => server.pause().catch(this.fail), isEnabled: () => this.#pending > 0,
      },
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
    const { view, timeline } = this;
    return [
      { key: "ArrowUp", help: "The thread above", run: () => timeline.chooseNeighbour(-1) },
      { key: "ArrowDown", help: "The thread below", run: () => timeline.chooseNeighbour(1) },
      { key: "-", label: "−", place: "zoom", help: "Zoom out", run: () => timeline.zoom(2) },
      { key: "+", label: "+", place: "zoom", help: "Zoom in", run: () => timeline.zoom(1 / 2) },
      { key: "0", label: "All", place: "zoom", help: "Show the whole run", run: () => timeline.showAll() },
      { key: "z", label: "Auto", place: "zoom", help: "Zoom to each safepoint", run: () => timeline.follow() },
      { key: "[", help: "Earlier on the timeline", run: () => timeline.pan(-1 / 4) },
      { key: "]", help: "Later on the timeline", run: () => timeline.pan(1 / 4) },
      { key: "a", help: "Unfold the JDK's threads and frames", run: () => view.change({ showsAll: !view.showsAll }) },
      { key: "m", help: "Enlarge the panel", run: () => this.#enlarge("inspector") },
      { key: "t", help: "Light or dark", run: toggleTheme },
      { key: "?", help: "This list", run: () => this.#help.showModal() },
    ];
  }

  /** @param {Action} action */
  #offer(action) {
    const { key, label, place, help, run } = action;
    byId("keys").append(html("dt", {}, html("kbd", {}, keyCap(key))), html("dd", {}, help));
    if (!label) return;
    const cap = !place && html("kbd", { "aria-hidden": true }, keyCap(key));
    const button = html("button", { click: run, title: `${help} (${keyCap(key)})` }, label, cap);
    this.#buttons.set(action, button);
    byId(place ?? "controls").append(button);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.#help.open || !this.view.stop) return;
    if (event.target instanceof HTMLInputElement && event.target !== this.#scrubber) {
      if (event.key !== "Escape") return;
      event.target.blur();
    }
    // A presenter's remote control sends Page Up and Page Down.
    const synonym = { PageUp: "ArrowLeft", PageDown: "ArrowRight", "=": "+" }[event.key];
    const key = synonym ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const action = this.actions.find((candidate) => candidate.key === key);
    const panel = availablePanels(this.view)[Number(key) - 1];
    if (!action && !panel) return;
    event.preventDefault();
    if (panel) this.view.change({ panelId: panel.id });
    // A held key must not queue more steps than the VM can take.
    else if (action?.isEnabled?.() !== false && !(event.repeat && this.#pending > 0)) action?.run();
  }

  #canRun() {
    return this.server !== null && this.view.stop.kind !== "exit";
  }

  #forward() {
    const { view } = this;
    if (!view.isAtLastStop) view.goTo(view.position + 1);
    else this.#execute(view.stop.safepoint && view.stop.kind !== "release" ? "phase" : "step");
  }

  /** @param {string} paneId */
  #enlarge(paneId) {
    byId(paneId).classList.toggle("enlarged");
    this.view.draw();
  }

  /** @param {import("viewer/server.js").Server} server */
  #openPrompt(server) {
    this.view.execute = (line) => this.#execute(line);
    byId("prompt").hidden = false;
    byId("prompt").onsubmit = (event) => {
      event.preventDefault();
      if (this.#command.value.trim()) this.#execute(this.#command.value);
      this.#command.value = "";
    };
    this.#command.oninput = async () => {
      const line = this.#command.value;
      const words = await server.completions(line).catch(() => []);
      fill(byId("completions"), words.map((word) => html("option", { value: line.replace(/\S*$/, "") + word })));
    };
  }

  /** @param {string} line */
  #execute(line) {
    this.#pending++;
    this.draw();
    this.#queue = this.#queue
      .then(() => this.server?.execute(line))
      .then((reply) => reply && this.#show(reply))
      .catch(this.fail)
      .finally(() => {
        this.#pending--;
        this.draw();
      });
  }

  /** A line goes beside the prompt, and more to the Console panel. @param {Reply} reply */
  #show(reply) {
    const { view } = this;
    const text = reply.text.trim();
    const isLong = !reply.stop && text.includes("\n");
    view.replies = [...view.replies, reply].slice(-MOST_REPLIES);
    if (reply.replayed_from !== undefined) this.#say(`Replayed to stop ${reply.replayed_from}. Later stops were replaced.`);
    else this.#say(reply.stop || isLong ? "" : text, !reply.ok);
    if (reply.stop) view.goTo(reply.position);
    else if (chainsOf(reply)) view.change({ panelId: "leaks" });
    else view.change(isLong ? { panelId: "console" } : {});
  }

  /** @param {string} text */
  #say(text, isError = false) {
    Object.assign(fill(byId("notice"), text), { title: text, className: isError ? "error" : "" });
  }
}
