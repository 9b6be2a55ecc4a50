// The live page's line to its session (services/lab/viewer/live_session.hpp). The server owns the
// state, and the page keeps asking for what it lacks. Addresses are relative and repeat the page's
// own parameters, so the page works below any path and with any kind of token.
import { Recording } from "viewer/recording.js";

/** In milliseconds: how often to ask, and how long a command may take before the page says that it runs. */
const WHILE_BUSY = 100;
const WHILE_STOPPED = 700;
const A_MOMENT = 250;

/** The server answered, and said no. */
class Refusal extends Error {}

export class Server {
  #run = "";
  /** The id of the latest reply that has come, and of this tab's own latest command. */
  #heard = 0;
  #order = 0;
  #orderedAt = -Infinity;
  /** @type {((reply: Reply | null) => void) | null} */ #onReply = null;
  /** One request at a time, so that no answer overtakes another. */ #turn = Promise.resolve();
  #timer = 0;
  #lastState = "";

  /** @param {import("viewer/view.js").View} view @param {(position: number) => void} onStart */
  constructor(view, onStart) {
    this.view = view;
    this.onStart = onStart;
    document.addEventListener("visibilitychange", this.#poll);
    this.#poll();
  }

  /**
   * Runs a command, however long that takes. Gives null if the server went away.
   * @param {string} line @param {Stop} stop @param {{replace?: number, quiet?: string}} terms
   * @returns {Promise<Reply | null>}
   */
  execute(line, stop, terms) {
    return new Promise((resolve, reject) => {
      this.#orderedAt = performance.now();
      const { thread, frame, frameIndex } = this.view;
      const hasChosen = thread && frame && stop === this.view.stop && (thread.id !== stop.thread || frameIndex !== null);
      const choice = hasChosen && { select: `${thread.id} ${thread.frames.indexOf(frame)}` };
      // A refusal means that this tab is behind, so it catches up first.
      const onRefusal = (/** @type {Error} */ error) => this.#exchange("state", {}).finally(() => reject(error));
      this.#exchange("command", { at: stop.serial, ...choice, ...terms }, line, resolve).catch(onRefusal);
    });
  }

  pause() {
    return this.#exchange("pause", {}, "");
  }

  /** @param {string | null} line Null ends the program's input. */
  type(line) {
    return this.#exchange(line === null ? "end-input" : "input", {}, line ?? "");
  }

  /** @param {string} line @returns {Promise<string[]>} */
  completions(line) {
    return request("completions", {}, line);
  }

  #poll = () => {
    if (document.hidden && !this.#onReply && this.view.stop) return;
    this.#exchange("state", {}).catch((error) => this.view.say(error.message, true));
  };

  /** @param {string} path @param {object} query @param {string} [body] @param {(reply: Reply | null) => void} [onReply] */
  #exchange(path, query, body, onReply) {
    const done = this.#turn.then(async () => {
      clearTimeout(this.#timer);
      try {
        let state = await request(path, { ...this.#known(), ...query }, body);
        if (onReply) [this.#order, this.#onReply] = [state.order, onReply];
        const followed = this.view.isAtLastStop;
        while (!this.#addStops(state)) state = await request("state", this.#known());
        this.#show(state, followed);
      } catch (error) {
        if (error instanceof Refusal) throw error;
        if (!(error instanceof TypeError)) reportError(error);
        onReply?.(null);
        this.#lose();
      } finally {
        const { activity } = this.view;
        const isIdle = (activity === "stopped" && !this.#onReply) || activity === "unreachable";
        // A command that has only just begun is likely to end soon.
        const delay = isIdle ? WHILE_STOPPED : Math.min(WHILE_BUSY, (performance.now() - this.#orderedAt) / 4);
        if (activity !== "closed" && activity !== "failed") this.#timer = setTimeout(this.#poll, delay);
      }
    });
    this.#turn = done.catch(() => {});
    return done;
  }

  #known() {
    return { after: this.view.recording.stops.at(-1)?.serial ?? 0, heard: this.#heard, order: this.#order };
  }

  /** Says whether the page now has them all. @param {ServerState} state */
  #addStops({ run, first, stops, serials, stop_count }) {
    const { view } = this;
    if (this.#run && run !== this.#run) {
      location.replace(location.pathname + location.search);
      throw new Refusal("Another run has begun.");
    }
    this.#run = run;
    if (first < view.recording.stops.length) {
      view.recording = new Recording(view.recording.stops.slice(0, first));
      view.position = Math.min(view.position, first - 1);
      view.notice = { text: `The stops after ${first - 1} have been replaced.`, isError: false };
    }
    stops.forEach((stop, i) => view.recording.add(Object.assign(stop, { serial: serials[i] })));
    return view.recording.stops.length >= stop_count;
  }

  /** @param {ServerState} state @param {boolean} followed Whether the page was showing the last stop. */
  #show({ activity, command, failure, printing, breakpoints, replies, position }, followed) {
    const { view } = this;
    const own = this.#onReply && replies.find(({ id }) => id === this.#order);
    // A step is over before anybody could read that it is running.
    if (this.#onReply && !own && performance.now() - this.#orderedAt < A_MOMENT) activity = "stopped";
    this.#heard = replies.at(-1)?.id ?? this.#heard;
    view.addReplies(replies.filter((reply) => !reply.is_quiet && !reply.would_replace));

    const isFirst = !view.hasBegun && view.recording.stops.length > 0;
    const changes = { activity, command, failure, printing, breakpoints };
    const digest = JSON.stringify([changes, this.#known()]);
    if (digest === this.#lastState && !own) return;
    this.#lastState = digest;
    Object.assign(view, changes);
    if (own) this.#settle(own);
    else if (isFirst) this.onStart(position);
    else if (followed && !view.isAtLastStop) view.goTo(Infinity);
    else view.draw();
  }

  /** @param {Reply | null} reply */
  #settle(reply) {
    this.#onReply?.(reply);
    this.#onReply = null;
  }

  #lose() {
    this.#settle(null);
    this.#lastState = "";
    if (this.view.activity !== "unreachable") this.view.change({ activity: "unreachable" });
  }
}

/** Throws a TypeError if nobody answers. @param {string} path @param {object} query @param {string} [body] */
async function request(path, query, body) {
  const parameters = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...query });
  const response = await fetch(`${path}?${parameters}`, { method: body === undefined ? "GET" : "POST", body });
  // A proxy says these for a server that is gone.
  if (response.status >= 502) throw new TypeError(response.statusText);
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}
