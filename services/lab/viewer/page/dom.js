// Building elements. A string always becomes a text node, so nothing from the program is ever
// parsed as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event of that name.
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * Replaces the element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child) fragment.append(child);
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} className
 * @param {(Child | Child[])[]} children
 */
export function span(className, ...children) {
  return html("span", { class: className }, ...children);
}

/** A remark in place of a picture, or below one. @param {string} text */
export function note(text) {
  return html("p", { class: "note" }, text);
}

/** Opens what has been left out. @param {string} id @param {string} text @param {() => void} click */
export function more(id, text, click) {
  return html("button", { id, class: "more", click }, text);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element '${id}'.`);
  return element;
}

/** A class attribute of the names whose condition holds. @param {Record<string, unknown>} names */
export function classes(names) {
  return Object.keys(names).filter((name) => names[name]).join(" ");
}

/** Pixels in a rem, which grows with the window. */
export function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/**
 * Scrolls `box`, and nothing around it, if its element that matches is near an edge or beyond.
 * @param {HTMLElement} box
 * @param {string} selector
 */
export function reveal(box, selector) {
  const target = box.querySelector(selector)?.getBoundingClientRect();
  if (!target) return;
  const frame = box.getBoundingClientRect();
  const margin = Math.min(target.height, frame.height / 4);
  if (target.top < frame.top + margin || target.bottom > frame.bottom - margin) {
    box.scrollTop += target.top - frame.top - Math.max(0, (frame.height - target.height) / 2);
  }
  const isOutside = target.left < frame.left || target.right > frame.right;
  if (isOutside && target.width < frame.width) box.scrollLeft += target.left - frame.left - (frame.width - target.width) / 2;
}

/** @type {WeakMap<Element, unknown[]>} */
const drawnFrom = new WeakMap();

/**
 * Whether an element that is drawn from these needs drawing again. To leave it alone saves time, and
 * keeps the reader's selection and place.
 * @param {Element} element @param {unknown[]} inputs
 */
export function isOutdated(element, ...inputs) {
  const before = drawnFrom.get(element);
  drawnFrom.set(element, inputs);
  return before?.length !== inputs.length || inputs.some((input, i) => input !== before[i]);
}
