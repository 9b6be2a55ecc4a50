// The reader's choices, which outlive a reload. A browser may forbid storage, and then they do not.

/** @param {string} key @returns {any} */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`cortado.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    localStorage.setItem(`cortado.${key}`, JSON.stringify(value));
  } catch {
    // The choice still holds for as long as the page is open.
  }
}
