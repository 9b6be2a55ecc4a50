// Running the stepper's commands from the page: in order, never past a pause, and never at the
// cost of recorded stops unless the user agrees.
import { byId, fill } from "viewer/dom.js";
import { count } from "viewer/format.js";

/** An empty line repeats the last of these, as in the terminal. */
const REPEATABLE = /^\s*(s|step|l|line|n|next|finish|c|continue|p|phase|back|run|reverse-continue)(\s|$)/;

export class Commands {
  /** Quick key presses wait their turn here. @type {(() => Promise<void>)[]} */ #queue = [];
  #lastMove = "";
  isBusy = false;

  /** @param {import("viewer/view.js").View} view @param {import("viewer/server.js").Server} server */
  constructor(view, server) {
    this.view = view;
    this.server = server;
  }

  /** @param {string | (() => string | null)} line A function gives it when its turn has come. */
  run(line) {
    if (this.view.isRunning) return this.view.say("The program is running. Pause it first.", true);
    this.#enqueue(async () => {
      const text = typeof line === "string" ? line.trim() || this.#lastMove : line();
      if (text) await this.#perform(text);
    });
  }

  /**
   * Asks about the stop on show, and keeps the reply in its `answers`.
   * @param {string} line @param {(data: any) => void} [use] Is given the reply's data.
   */
  ask(line, use) {
    const { stop } = this.view;
    const answers = (stop.answers ??= {});
    if (answers[line] === null) return;
    answers[line] = null;
    this.#enqueue(async () => {
      const reply = await this.server.execute(line, stop, { quiet: "" }).finally(() => delete answers[line]);
      if (!reply) return;
      answers[line] = reply.would_replace ? { ...reply, text: "The program runs differently each time, so this stop cannot be visited again." } : reply;
      if (reply.was_repeated) this.view.notice = { text: "To find that out, the program was run again up to this stop.", isError: false };
      if (reply.ok) use?.(reply.data);
      else if (use) this.view.notice = { text: answers[line].text, isError: true };
    });
  }

  pause() {
    this.#forgetQueue();
    this.server.pause().catch(this.#fail);
  }

  #forgetQueue() {
    this.#queue = [];
    const answers = this.view.stop.answers ?? {};
    for (const line of Object.keys(answers)) if (answers[line] === null) delete answers[line];
  }

  /** @param {() => Promise<void>} job */
  async #enqueue(job) {
    this.#queue.push(job);
    if (this.isBusy) return;
    this.isBusy = true;
    document.body.ariaBusy = "true";
    for (let next; (next = this.#queue.shift()); ) {
      await next().catch(this.#fail);
      // Drawing may ask for more, which this loop is still here to run.
      this.view.draw();
    }
    this.isBusy = false;
    document.body.ariaBusy = "false";
  }

  /** @param {string} line */
  async #perform(line) {
    const { view, server } = this;
    const { stop } = view;
    view.notice = { text: "", isError: false };
    let reply = await server.execute(line, stop, {});
    if (reply?.would_replace) {
      this.#forgetQueue();
      view.draw();
      const replace = view.recording.stops.at(-1)?.serial;
      if (!(await mayReplace(line, stop.number, reply.would_replace))) return;
      reply = await server.execute(line, stop, { replace });
    }
    if (!reply) return this.#forgetQueue();
    if (reply.ok && REPEATABLE.test(line)) this.#lastMove = line;
    this.#show(reply);
    if (!reply.ok || (reply.has_moved && view.stop.kind === "pause")) this.#forgetQueue();
  }

  /** A line goes beside the prompt, and more to a panel. @param {Reply} reply */
  #show({ text, ok, has_moved, position, data }) {
    const { view } = this;
    const isLong = text.trim().includes("\n");
    if (has_moved || position !== view.position) view.moveTo(position);
    if (has_moved && ok) return;
    if (typeof data?.thread === "number" && typeof data.frame === "number") [view.threadId, view.frameIndex] = [data.thread, data.frame];
    if (data?.chains) view.panelId = "leaks";
    else if (isLong) view.panelId = "console";
    else view.notice = { text: text.trim(), isError: !ok };
  }

  /** @param {Error} error */
  #fail = (error) => {
    this.#forgetQueue();
    this.view.say(error.message, true);
  };
}

/** @param {string} line @param {number} number @param {number} lost @returns {Promise<boolean>} */
function mayReplace(line, number, lost) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("replace"));
  fill(
    byId("replace-question"),
    `From stop ${number}, ‘${line}’ goes on differently than before. The program will be run again from its start, ` +
      `and the ${count(lost, "later stop")} will be lost, in every tab.`,
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "replace")));
}
