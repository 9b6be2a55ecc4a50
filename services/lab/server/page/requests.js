// Talking to the server (routes.cpp), and telling the user when that fails. Addresses are relative to
// the person's link, so no request carries any other credential.
import { byId, fill, html } from "viewer/dom.js";

/** The server answered, and said no. */
export class Refusal extends Error {
  /** @param {number} status @param {string} reason */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/** A POST if there is a body. @param {string} path @param {object} [body] */
export async function send(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) }).catch(() => null);
  // A proxy says these for a server that is gone.
  if (!response || [502, 503, 504].includes(response.status)) throw new Error("The server cannot be reached.");
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response;
}

/** @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function ask(path, body) {
  return (await send(path, body)).json();
}

/** With nothing to say, it clears the notice. @param {"error" | "news"} [kind] @param {...import("viewer/dom.js").Child} content */
export function notify(kind, ...content) {
  const notice = byId("notice");
  notice.hidden = !kind;
  notice.className = kind ?? "";
  fill(notice, html("span", {}, content), html("button", { click: () => notify() }, "Close"));
}

/** A link that can be shown only once. @param {string} words @param {string} link */
export function showLink(words, link) {
  const field = /** @type {HTMLInputElement} */ (html("input", { readonly: true, value: link, "aria-label": "Link" }));
  notify("news", words, field);
  field.select();
}

/** A listener that shows why it failed. @param {(event: any) => Promise<unknown>} action */
export function reporting(action) {
  return (/** @type {Event} */ event) => action(event).catch((error) => notify("error", error.message));
}

/** It cannot be pressed again until it is done. @param {string} label @param {() => Promise<unknown>} action */
export function actionButton(label, action, className = "") {
  const click = reporting(async () => {
    notify();
    button.toggleAttribute("disabled", true);
    await action().finally(() => button.toggleAttribute("disabled", false));
  });
  const button = html("button", { class: className, click }, label);
  return button;
}

/** @param {string} path @param {string} name */
export async function download(path, name) {
  const href = URL.createObjectURL(await (await send(path)).blob());
  html("a", { href, download: name }).click();
}

/** In the browser's own time zone, which it names. @param {number} seconds */
export function when(seconds) {
  return new Date(1000 * seconds).toLocaleString([], {
    weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short",
  });
}

/** The same words on every page. @param {Terms} task */
export function termsOf(task) {
  if (!task.is_marked) return "Practice: check and reveal as you like";
  if (task.is_released) return "Marked work. The answers are out";
  const isLate = task.deadline && Date.now() > 1000 * task.deadline;
  const due = task.deadline ? `${isLate ? "Was due" : "Due"} ${when(task.deadline)}` : "No deadline";
  return task.attempts ? `${due} · ${task.used} of ${task.attempts} attempts used` : due;
}
