// Panes that can be resized, hidden and enlarged, so that a lecture on one thing shows one thing.
// They stand in nested rows and columns, with a splitter between each two.
import { byId, fill, html } from "viewer/dom.js";
import { load, save } from "viewer/saved.js";

/** @type {Record<string, string>} */
const TITLES = { timeline: "Threads", code: "Code", stack: "Stack", output: "Output", inspector: "Panels" };
/** In per cent of the row or column. */
const [SMALLEST, LARGEST, ONE_PRESS] = [10, 85, 4];

export class Layout {
  /** @type {string[]} */ #hidden = load("hidden") ?? [];
  /** @type {Record<string, number>} */ #shares = load("shares") ?? {};
  /** @type {string | null} */ #enlarged = null;

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
    for (const id of Object.keys(TITLES)) this.#equip(id);
    for (const splitter of document.querySelectorAll(".splitter")) this.#listen(/** @type {HTMLElement} */ (splitter));
    byId("reset-panes").onclick = () => {
      [this.#hidden, this.#shares, this.#enlarged] = [[], {}, null];
      this.#update();
    };
    this.#arrange();
  }

  /** @param {string} id */
  isShown(id) {
    return this.#enlarged ? id === this.#enlarged : !this.#hidden.includes(id);
  }

  /** Brings a pane into sight, for a caller who draws next. @param {string} id */
  show(id) {
    if (this.isShown(id)) return;
    this.#hidden = this.#hidden.filter((other) => other !== id);
    this.#enlarged = null;
    this.#arrange();
  }

  /** Or gives the others their room back. @param {string} id */
  enlarge(id) {
    this.#enlarged = this.#enlarged === id ? null : id;
    this.#update();
  }

  /** Says whether there was anything to restore. */
  restore() {
    const enlarged = this.#enlarged;
    if (enlarged) this.enlarge(enlarged);
    return enlarged !== null;
  }

  /** @param {string} id @param {boolean} isHidden */
  #hide(id, isHidden) {
    this.#hidden = [...this.#hidden.filter((other) => other !== id), ...(isHidden ? [id] : [])];
    this.#enlarged = null;
    this.#update();
  }

  /** @param {string} id */
  #equip(id) {
    const button = (/** @type {string} */ verb, /** @type {string} */ sign, /** @type {() => void} */ click) =>
      html("button", { id: `${verb.toLowerCase()}-${id}`, class: "icon", title: `${verb} ${TITLES[id]}`, "aria-label": `${verb} ${TITLES[id]}`, click }, sign);
    const hide = () => {
      this.#hide(id, true);
      byId("panes-button").focus();
    };
    byId(id).querySelector(".bar")?.append(html("div", { class: "window" }, button("Enlarge", "⤢", () => this.enlarge(id)), button("Hide", "×", hide)));
    byId(id).querySelector("h2")?.addEventListener("click", () => this.enlarge(id));
    const box = html("input", { id: `show-${id}`, type: "checkbox", change: (event) => this.#hide(id, !event.target.checked) });
    byId("pane-list").append(html("label", {}, box, TITLES[id]));
  }

  /** A splitter sizes the pane that it `aria-controls`, and the neighbour takes the rest. @param {HTMLElement} splitter */
  #listen(splitter) {
    const pane = byId(splitter.getAttribute("aria-controls") ?? "");
    const isInRow = splitter.ariaOrientation === "vertical";
    const sign = pane === splitter.previousElementSibling ? 1 : -1;
    const length = (/** @type {Element} */ element) => element.getBoundingClientRect()[isInRow ? "width" : "height"];
    const whole = () => length(splitter.parentElement ?? pane) / 100;
    const resize = (/** @type {number} */ share) => {
      this.#shares[pane.id] = Math.max(SMALLEST, Math.min(LARGEST, share));
      this.#update();
    };
    splitter.onpointerdown = (press) => {
      const start = length(pane);
      const moved = (/** @type {PointerEvent} */ { clientX, clientY }) => (isInRow ? clientX - press.clientX : clientY - press.clientY);
      splitter.setPointerCapture(press.pointerId);
      splitter.onpointermove = (event) => resize((start + sign * moved(event)) / whole());
      splitter.onlostpointercapture = () => (splitter.onpointermove = null);
    };
    splitter.onkeydown = (event) => {
      const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      resize(length(pane) / whole() + sign * direction * ONE_PRESS);
    };
  }

  #update() {
    save("hidden", this.#hidden);
    save("shares", this.#shares);
    this.#arrange();
    this.draw();
  }

  #arrange() {
    for (const id of Object.keys(TITLES)) {
      byId(id).hidden = !this.isShown(id);
      byId(id).classList.toggle("enlarged", id === this.#enlarged);
      byId(`enlarge-${id}`).ariaPressed = String(id === this.#enlarged);
      /** @type {HTMLInputElement} */ (byId(`show-${id}`)).checked = this.isShown(id);
    }
    // The inner groups first, since a group with nothing to show is hidden in its turn.
    for (const splitter of [...document.querySelectorAll(".splitter")].sort((a, b) => depth(b) - depth(a))) {
      const [group, ...sides] = /** @type {HTMLElement[]} */ ([splitter.parentElement, splitter.previousElementSibling, splitter.nextElementSibling]);
      const shown = sides.filter((side) => !side.hidden);
      const pane = byId(splitter.getAttribute("aria-controls") ?? "");
      const share = this.#shares[pane.id];
      splitter.toggleAttribute("hidden", shown.length < 2);
      splitter.ariaValueNow = share ? String(Math.round(share)) : "50";
      group.hidden = shown.length === 0 && group.tagName !== "MAIN";
      for (const side of sides) side.classList.toggle("alone", shown.length === 1);
      pane.classList.toggle("sized", share !== undefined);
      pane.style.setProperty("--share", `${share ?? 0}%`);
    }
    fill(byId("hidden-count"), this.#hidden.length > 0 && ` (${this.#hidden.length} hidden)`);
  }
}

/** @param {Element | null} element @returns {number} */
function depth(element) {
  return element ? 1 + depth(element.parentElement) : 0;
}
