// What is being looked at: a stop, and the thread, frame and object chosen in it. Every pane is
// drawn from this alone, and a pane that changes it has them all drawn again.
import { Recording } from "viewer/recording.js";

const MOST_REPLIES = 50;

export class View {
  recording = new Recording();
  position = 0;
  hasBegun = false;
  /** @type {number | null} */ threadId = null;
  /** Null for the newest frame that has something to show. @type {number | null} */ frameIndex = null;
  /** @type {number | null} */ objectId = null;
  /** Chooses an object that has no id, for this stop only. @type {number | null} */ objectAddress = null;
  /** Whether the JDK's threads and frames are unfolded. */ showsAll = false;
  /** The inspector's panel. */ panelId = "objects";
  /** The Compiler panel's nmethod. Null for the one that the stop is about. @type {number | null} */ compileId = null;
  notice = { text: "", isError: false };
  /** Runs commands. An exported file has no VM to run one. @type {import("viewer/commands.js").Commands | null} */
  commands = null;

  // What the server last said.
  /** @type {Activity} */ activity = "stopped";
  command = "";
  failure = "";
  /** @type {Printing | null} */ printing = null;
  /** @type {Breakpoint[]} */ breakpoints = [];
  /** What typed commands answered, the latest last. @type {Reply[]} */ replies = [];

  /** @param {Run} run @param {() => void} draw */
  constructor(run, draw) {
    this.run = run;
    this.draw = draw;
  }

  get stop() {
    return this.recording.stops[this.position];
  }

  /** @returns {Stop | undefined} */
  get previousStop() {
    return this.recording.stops[this.position - 1];
  }

  get isAtLastStop() {
    return this.position === this.recording.stops.length - 1;
  }

  get isRunning() {
    return ["running", "replaying", "waiting for input"].includes(this.activity);
  }

  /** Whether the VM could say more about this stop than was recorded. */
  get canAsk() {
    return this.commands !== null && this.activity === "stopped" && this.stop.kind !== "exit";
  }

  /** @returns {Thread | undefined} */
  get thread() {
    const { threads } = this.stop;
    return threads.find(({ id }) => id === this.threadId) ?? threads.find(({ kind }) => kind === "program");
  }

  /** @returns {Frame | undefined} */
  get frame() {
    const frames = this.thread?.frames ?? [];
    if (this.frameIndex !== null) return frames[this.frameIndex];
    return (this.showsAll ? undefined : frames.find((frame) => !frame.is_jdk)) ?? frames[0];
  }

  /** @returns {HeapObject | undefined} */
  get object() {
    return this.stop.heap.objects.find(({ id, address }) => id === this.objectId || address === this.objectAddress);
  }

  /** @param {number} position */
  goTo(position) {
    this.moveTo(position);
    this.draw();
  }

  /** The same, for a caller who draws later. @param {number} position */
  moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.recording.stops.length - 1));
    this.hasBegun = true;
    const subject = this.stop.threads.find(({ id }) => id === this.stop.thread);
    if (subject?.frames.length) this.threadId = subject.id;
    this.frameIndex = this.objectAddress = null;
  }

  /** @param {Partial<View>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  /** @param {string} text */
  say(text, isError = false) {
    this.change({ notice: { text, isError } });
  }

  /** @param {Reply[]} replies */
  addReplies(replies) {
    if (replies.length > 0) this.replies = [...this.replies, ...replies].slice(-MOST_REPLIES);
  }
}
