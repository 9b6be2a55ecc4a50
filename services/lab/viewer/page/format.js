// Numbers as people read them. The locale is fixed, so that a whole class sees the same.

const grouped = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

/** @param {number} value */
export function number(value) {
  return grouped.format(value);
}

/** @param {number} amount @param {string} noun */
export function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @param {number} amount */
export function bytes(amount) {
  const units = ["B", "KB", "MB", "GB", "TB"];
  const power = Math.max(0, Math.floor(Math.log2(Math.abs(amount)) / 10));
  return `${number(amount / 1024 ** power)} ${units[power]}`;
}

/** @param {number} offset */
export function address(offset) {
  return `0x${offset.toString(16)}`;
}

/** For CSS. @param {number} part @param {number} whole */
export function percent(part, whole) {
  return `${whole > 0 ? (100 * part) / whole : 0}%`;
}

/** A state's name as a CSS class. @param {string} state */
export function slug(state) {
  return state.replaceAll(" ", "-");
}
