// Finds text that cannot be read: cut off, spilling out of its box, split where it must be whole, or on top of other text.
import assert from "node:assert/strict";

export const SIZES = [[1280, 720], [1024, 768], [390, 800]];

/** Runs in the page. */
function findFaults() {
  const SLACK = 1.5;
  // Only these may need scrolling sideways. Anything may scroll down.
  const WIDE = "#diagram, #console, #handout pre:not(#answer-sheet), #handout table";
  const faults = new Set();
  const pieces = [];
  const name = (element) => `${element.tagName.toLowerCase()}#${element.id}.${element.getAttribute("class") ?? ""}`;
  const boxes = new Map();
  const boxOf = (element) => {
    if (!boxes.has(element)) {
      const { overflowX, overflowY } = getComputedStyle(element);
      const isContainer = element.matches("button, .box, .pane, #moment");
      boxes.set(element, { rect: element.getBoundingClientRect(), overflowX, overflowY, isContainer });
    }
    return boxes.get(element);
  };

  const walker = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim() || !node.parentElement.checkVisibility({ visibilityProperty: true }) || node.parentElement.closest("option, title")) continue;
    const range = document.createRange();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const text = JSON.stringify(node.data.slice(0, 40));
    for (const line of range.getClientRects()) {
      // The letters fill only the middle of a line's box, and a blank may hang over its end.
      let { left, right } = line;
      let [top, bottom] = [line.top + line.height / 5, line.bottom - line.height / 5];
      const blank = getComputedStyle(node.parentElement).whiteSpace === "pre-wrap" ? line.height : 0;
      let [scrollsAcross, scrollsDown] = [false, false];
      for (let parent = node.parentElement; parent !== document.body; parent = parent.parentElement) {
        const { rect, overflowX, overflowY, isContainer } = boxOf(parent);
        if (overflowX === "visible" && !isContainer) continue;
        scrollsAcross ||= parent.matches(WIDE);
        scrollsDown ||= overflowY === "auto";
        const isOutAcross = !scrollsAcross && (left < rect.left - SLACK || right - blank > rect.right + SLACK);
        const isOutDown = !scrollsDown && (top < rect.top - SLACK || bottom > rect.bottom + SLACK);
        if (isOutAcross || isOutDown) faults.add(`${text} does not fit in ${name(parent)}`);
        if (overflowX === "visible") continue;
        [left, right, top, bottom] = [Math.max(left, rect.left), Math.min(right, rect.right), Math.max(top, rect.top), Math.min(bottom, rect.bottom)];
      }
      if (right > left && bottom > top) pieces.push({ node, text, left, right, top, bottom });
    }
    const lines = range.getClientRects().length;
    if (lines > 1 && /^(0x[0-9a-f]+|\w{1,20}\.java)$/.test(node.data)) faults.add(`${text} is split`);
    if (lines > 3 && !node.data.includes("\n") && node.data.length / lines < 8) faults.add(`${text} is one word wide`);
  }
  // The buttons stay on top of a narrow page while it scrolls.
  const still = pieces.filter(({ node }) => scrollY === 0 || !node.parentElement.closest("#controls"));
  still.forEach((a, i) => {
    for (const b of still.slice(i + 1)) {
      const overlaps = Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
      if (overlaps && a.node !== b.node) faults.add(`${a.text} overlaps ${b.text}`);
    }
  });
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.add("the page scrolls sideways");
  if (innerWidth >= 1024 && root.scrollHeight > root.clientHeight) faults.add("the page is higher than the window");
  return [...faults];
}

export function illegibleText(tab) {
  return tab.page.evaluate(findFaults);
}

/** Looks at the page at each size: as it is, or else after each of the keys. */
export async function assertLegible(tab, keys = [null]) {
  const faults = [];
  await tab.page.emulateMedia({ reducedMotion: "reduce" });
  for (const [width, height] of SIZES.toReversed()) {
    await tab.page.setViewportSize({ width, height });
    await tab.page.evaluate(() => dispatchEvent(new Event("resize")));
    for (const key of keys) {
      if (key) await tab.press(key);
      faults.push(...(await illegibleText(tab)).map((fault) => `at ${width} px${key ? `, after ${key}` : ""}: ${fault}`));
    }
  }
  assert.deepEqual(faults, []);
}
