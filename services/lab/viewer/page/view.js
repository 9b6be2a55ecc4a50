// What is being looked at: a stop, and the thread, frame and object chosen in it. Every pane is
// drawn from this alone, and a pane that changes it has them all drawn again.
import { Recording } from "viewer/recording.js";

export class View {
  recording = new Recording();
  position = 0;
  /** @type {number | null} */ threadId = null;
  /** Null for the newest frame that has something to show. @type {number | null} */ frameIndex = null;
  /** @type {number | null} */ objectId = null;
  /** Whether the JDK's threads and frames are unfolded. */ showsAll = false;
  /** The inspector's panel. */ panelId = "heap";
  /** What typed commands answered, the latest last. @type {Reply[]} */ replies = [];
  /** Runs a command. An exported file has no VM to run one. @type {((line: string) => void) | null} */
  execute = null;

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

  /** @param {number} position */
  goTo(position) {
    this.position = Math.max(0, Math.min(position, this.recording.stops.length - 1));
    const subject = this.stop.threads.find(({ id }) => id === this.stop.thread);
    this.change({ threadId: subject?.frames.length ? subject.id : this.threadId, frameIndex: null });
  }

  /** @param {Partial<View>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.draw();
  }
}
