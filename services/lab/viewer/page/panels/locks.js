// Who holds each lock and who waits for it, with the locks of a deadlock marked.
import { classes, fill, html, more, note, span } from "viewer/dom.js";
import { valueOf } from "viewer/values.js";

/** @typedef {import("viewer/view.js").View} View */

/** @type {Record<string, string>} */
const WANTS = { lock: "waits to lock it", notify: "waits for a notify", unpark: "is parked on it" };

/** @type {import("viewer/inspector.js").Panel} */
export const locksPanel = {
  id: "locks",
  title: "Locks",
  key: "k",
  draw(box, view) {
    const { stop, showsAll } = view;
    const all = stop.locks ?? [];
    const shown = all.filter(({ is_jdk }) => showsAll || !is_jdk);
    const search = () => view.commands?.ask("locks", (locks) => (stop.locks = locks));
    fill(
      box,
      shown.length > 0 ? shown.map((lock, i) => lockBox(lock, i, isInCycle(lock, all), view)) : note("No thread of the program holds a lock or waits for one."),
      shown.length < all.length && more("jdk-locks", `Show ${all.length - shown.length} of the JDK`, () => view.change({ showsAll: true })),
      view.canAsk && !stop.is_stale && !stop.answers?.locks && more("search-locks", "Search the whole heap for held locks", search),
    );
  },
};

/** Whether its holder waits for a lock whose holder waits ... for this one. @param {HeldLock} start @param {HeldLock[]} locks */
function isInCycle(start, locks) {
  /** @type {HeldLock | undefined} */
  let lock = start;
  for (let hops = 0; lock && hops < locks.length; hops++) {
    /** @type {number | null} */
    const holder = lock.holder;
    lock = locks.find(({ waiters }) => waiters.some(({ thread, wants }) => thread === holder && wants === "lock"));
    if (lock === start) return true;
  }
  return false;
}

/** @param {HeldLock} lock @param {number} index @param {boolean} isDeadlocked @param {View} view */
function lockBox(lock, index, isDeadlocked, view) {
  const { kind, name, holder, count, waiters } = lock;
  const row = (/** @type {number} */ id, /** @type {string} */ style, /** @type {string} */ deed) => {
    const thread = view.stop.threads.find((candidate) => candidate.id === id);
    const frame = thread?.frames.find(({ is_jdk }) => !is_jdk);
    const click = () => view.change({ threadId: id, frameIndex: null });
    return html(
      "p",
      { class: style },
      html("button", { id: `lock-${index}-${style}-${id}`, class: "pill", disabled: !thread, click }, thread?.name ?? `thread ${id}`),
      ` ${deed}`,
      frame && span("faint", `, and is now in ${frame.name}${frame.line ? `, line ${frame.line}` : ""}`),
    );
  };
  return html(
    "section",
    { class: classes({ entry: true, lock: true, deadlocked: isDeadlocked }) },
    html("div", { class: "pair" }, html("h4", {}, name || kind, name && span("faint", ` ${kind} `), isDeadlocked && span("badge awaited", "in a cycle")), valueOf(lock, `lock-${index}`, view)),
    holder === null ? note("Nobody holds it.") : row(holder, "holder", count > 1 ? `holds it, ${count} times over` : "holds it"),
    waiters.map(({ thread, wants }) => row(thread, "waiter", WANTS[wants] ?? wants)),
  );
}
