// The live page's line to `cortado-lab view`. Addresses are relative, since a forwarded port may
// put the page below some path.
import { Recording, unpack } from "viewer/recording.js";

export class Server {
  #token = new URLSearchParams(location.search).get("token") ?? "";
  /** Goes up whenever a replay replaces stops, be it for this page or for another. */
  #revision = 0;

  /** @param {import("viewer/view.js").View} view */
  constructor(view) {
    this.view = view;
  }

  /** Fetches the stops that the page lacks, and returns the session's position. */
  async catchUp() {
    let { recording } = this.view;
    for (;;) {
      const batch = await this.#request("GET", "stops", { from: recording.stops.length });
      if (batch.revision !== this.#revision) {
        this.#revision = batch.revision;
        recording = new Recording();
        continue;
      }
      for (const stop of unpack(batch.recording)) recording.add(stop);
      if (recording.stops.length >= batch.stop_count) {
        this.view.recording = recording;
        this.view.position = Math.min(this.view.position, batch.stop_count - 1);
        return /** @type {number} */ (batch.position);
      }
    }
  }

  /** Runs a command at the stop that the page shows. @param {string} line */
  async execute(line) {
    /** @type {Reply & {revision: number}} */
    const reply = await this.#request("POST", "command", { at: this.view.position }, line);
    const { recording } = this.view;
    const isSameRun = reply.revision === this.#revision;
    if (isSameRun && reply.stop?.number === recording.stops.length) recording.add(reply.stop);
    if (!isSameRun || reply.stop_count !== recording.stops.length) await this.catchUp();
    return reply;
  }

  pause() {
    return this.#request("POST", "pause", {}, "");
  }

  /** @param {string} line @returns {Promise<string[]>} */
  completions(line) {
    return this.#request("POST", "completions", {}, line);
  }

  /** @param {string} method @param {string} path @param {object} query @param {string} [body] */
  async #request(method, path, query, body) {
    const parameters = new URLSearchParams({ ...query, token: this.#token });
    const response = await fetch(`${path}?${parameters}`, { method, body }).catch(() => {
      throw new Error("cortado-lab has ended. The recorded stops can still be shown.");
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
}
