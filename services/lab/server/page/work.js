// What the user types, kept safe.
//
// Invariant: a text that the server has not acknowledged is in this browser's storage, and the page
// says so. It is sent with the text that it replaces, so the server can tell when another tab has
// written in between, and sets that tab's text aside (Course::save). So nothing is ever lost.
import { byId } from "viewer/dom.js";
import { ask, Refusal } from "./requests.js";

const AFTER_TYPING = 600;
const AFTER_FAILURE = 3000;

/** Those with something unsaved, on this page or one that the user has left. @type {Set<Work>} */
const unsaved = new Set();
addEventListener("beforeunload", (event) => [...unsaved].some((work) => !work.isStored) && event.preventDefault());

export class Work {
  /** As the server last had them. @type {Record<string, string>} */ #saved = {};
  /** @type {Map<string, Edit>} */ #changes = new Map();
  #turn = Promise.resolve();
  #timer = 0;
  #trouble = "";
  isStored = true;
  /** @type {Overwritten[]} */ overwritten = [];
  /** Called when texts have come from the server. */ onNews = () => {};

  /** @param {string} person @param {string} task */
  constructor(person, task) {
    this.path = `tasks/${encodeURIComponent(task)}/work`;
    // By the person and not by the link, which may be replaced.
    this.prefix = JSON.stringify(["cortado", location.pathname.split("/").slice(0, -2), person, task]);
    this.draft = this.prefix + Math.random();
  }

  /** First hands over what any tab has left unsaved. */
  async open() {
    for (const draft of Object.keys(storage() ?? {}).filter((key) => key.startsWith(this.prefix))) {
      const text = storage()?.getItem(draft) ?? "[]";
      const changes = /** @type {Edit[]} */ (JSON.parse(text));
      try {
        await ask(this.path, { changes });
      } catch {
        changes.forEach((change) => this.#changes.set(change.key, change));
        this.#store();
      }
      if (storage()?.getItem(draft) === text) storage()?.removeItem(draft);
    }
    this.#take(await ask(this.path));
    this.refresh();
  }

  /** @param {string} key */
  get(key) {
    const change = this.#changes.get(key);
    return change ? change.text : (this.#saved[key] ?? null);
  }

  keys() {
    return [...new Set([...Object.keys(this.#saved), ...this.#changes.keys()])].filter((key) => this.get(key) !== null);
  }

  /** @param {string} key @param {string | null} text Null removes it. */
  set(key, text) {
    const earlier = this.#changes.get(key);
    this.#changes.set(key, { key, text, base: earlier ? earlier.base : (this.#saved[key] ?? null) });
    this.#store();
    this.#timer ||= setTimeout(() => this.refresh(), AFTER_TYPING);
  }

  /** Saves, and fetches what other tabs have saved. The header says if that fails. */
  refresh() {
    this.save().catch(() => {});
  }

  /** Throws unless all that has been typed is on the server. */
  save() {
    const done = this.#turn.then(() => this.#exchange());
    this.#turn = done.catch(() => {});
    return done;
  }

  async #exchange() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const changes = [...this.#changes.values()];
    try {
      const answer = await ask(this.path, changes.length > 0 ? { changes } : undefined);
      for (const sent of changes) {
        const latest = /** @type {Edit} */ (this.#changes.get(sent.key));
        if (latest === sent) this.#changes.delete(sent.key);
        else latest.base = sent.text;
      }
      this.#trouble = "";
      this.#take(answer);
    } catch (error) {
      this.#trouble = /** @type {Error} */ (error).message;
      // Work that is too large will be no smaller in a moment.
      const mayPass = !(error instanceof Refusal) || error.status !== 413;
      if (changes.length > 0 && mayPass) this.#timer ||= setTimeout(() => this.refresh(), AFTER_FAILURE);
      throw error;
    } finally {
      this.#store();
    }
  }

  /** @param {{texts: Record<string, string>, overwritten: Overwritten[]}} answer */
  #take({ texts, overwritten }) {
    this.#saved = texts;
    this.overwritten = overwritten;
    this.onNews();
  }

  #store() {
    const isClean = this.#changes.size === 0;
    try {
      if (isClean) localStorage.removeItem(this.draft);
      else localStorage.setItem(this.draft, JSON.stringify([...this.#changes.values()]));
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
    if (isClean) unsaved.delete(this);
    else unsaved.add(this);

    const stuck = [...unsaved].find((work) => work.#trouble);
    const status = byId("saved");
    status.className = stuck ? "error" : "";
    status.textContent = unsaved.size > 0 ? "Saving…" : "Saved";
    if (stuck) status.textContent = `Not saved. ${stuck.#trouble} ${stuck.isStored ? "This browser keeps your typing." : "Keep this tab open."}`;
  }
}

/** A browser may be set to allow none. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
