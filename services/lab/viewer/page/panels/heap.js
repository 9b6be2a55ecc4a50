// The heap: a bar for each space, drawn to scale, and below it a chip for each object on show.
// An object keeps its id, so when a collection moves it, its chip travels and an arrow stays.
import { classes, fill, html, note, rem, span, svg } from "viewer/dom.js";
import { address, bytes, count, percent } from "viewer/format.js";
import { isOfJdk } from "viewer/panels/object_graph.js";
import { chooseObject, objectCard } from "viewer/values.js";

/** @typedef {import("viewer/view.js").View} View */
/** Old addresses, by id. @typedef {Map<number | undefined, number>} Moves */

const OWNER_COLOURS = 5;
/** Of a bar: a TLAB that is smaller has no room for its letter, and gets a closer view. */
const LEGIBLE = 0.035;
const MOST_MAGNIFIED = 10;

/** @type {import("viewer/inspector.js").Panel} */
export const heapPanel = {
  id: "heap",
  title: "Heap",
  draw(box, view) {
    const { heap } = view.stop;
    const before = chipPlaces(box);
    const moves = movesOf(view);
    const spaces = spacesOnShow(view);
    const grid = html("div", { class: "spaces" }, spaces.map((space) => spaceBox(space, moves, view)));
    fill(box, summary(view, moves), grid, view.object ? objectCard(view.object, view) : legend());
    grid.append(arrows(grid, spaces, heap.objects.filter(({ id }) => moves.has(id)), moves));
    animate(box, before);
  },
};

/** In the collector's order at the first stop, so that two spaces stay put when they swap names. @param {View} view */
function spacesOnShow({ recording, stop, showsAll }) {
  const row = (/** @type {Space} */ { start }) => recording.stops[0].heap.spaces.findIndex((first) => first.start === start);
  return stop.heap.spaces.filter(({ role }) => role !== "boot" || showsAll).sort((a, b) => row(a) - row(b));
}

/** The old address of each object that has moved since the stop before. @param {View} view */
function movesOf({ stop, previousStop }) {
  const now = new Map(stop.heap.objects.map(({ id, address }) => [id, address]));
  const moved = previousStop?.heap.objects.filter(({ id, address }) => id !== undefined && (now.get(id) ?? address) !== address);
  return new Map(moved?.map(({ id, address }) => [id, address]));
}

/** @param {Space} space @param {number} offset */
function contains({ start, capacity }, offset) {
  return offset >= start && offset < start + capacity;
}

/** @param {Space} space @param {Moves} moves @param {View} view */
function spaceBox(space, moves, view) {
  const { heap } = view.stop;
  // A survivor space shares its row with the empty one that it swaps with.
  const isSurvivor = ["survivor", "reserve"].includes(space.role) && heap.spaces.some(({ role }) => role === "survivor");
  const objects = heap.objects.filter((object) => contains(space, object.address));
  const tlabs = heap.tlabs.filter((tlab) => contains(space, tlab.start));
  const chosen = view.object?.address;
  const pin = (/** @type {HeapObject} */ { address }) =>
    html("i", { class: classes({ pin: true, chosen: address === chosen }), style: `left:${percent(address - space.start, space.capacity)}` });
  return html(
    "div",
    { class: classes({ space: true, survivor: isSurvivor }), "data-space": space.name },
    html("h3", {}, space.name, span("faint", ` ${formerName(space, view)}${bytes(space.used)} of ${bytes(space.capacity)}`), owners(tlabs, view)),
    html(
      "div",
      { class: "extent" },
      html("div", { class: "used", style: placeIn(space, space.bottom, space.top - space.bottom) }),
      space.holes.map((hole) => holeBox(hole, space)),
      tlabs.map((tlab) => tlabBox(tlab, placeIn(space, tlab.start, tlab.size), tlab.size / space.capacity, view)),
      objects.map(pin),
    ),
    tlabs.length > 0 && tlabs.every(({ size }) => size / space.capacity < LEGIBLE) && magnified(tlabs, space, view),
    freeMemory(space, heap),
    chips(objects, isSurvivor ? 2 : 5, moves, view),
  );
}

/** Without it, the arrow of a copy would seem to go from "to" to "from". @param {Space} space @param {View} view */
function formerName({ start, name }, { previousStop }) {
  const before = previousStop?.heap.spaces.find((space) => space.start === start)?.name ?? name;
  return before === name ? "" : `(was ${before}) `;
}

/** As CSS. @param {Space} space @param {number} start @param {number} size */
function placeIn(space, start, size) {
  return `left:${percent(start - space.start, space.capacity)};width:${percent(size, space.capacity)}`;
}

/** Where objects lie between the holes, only the part that is free is cut out of the bar's height. @param {Hole} hole @param {Space} space */
function holeBox({ start, size, free }, space) {
  return html("div", {
    class: "gap",
    style: `${placeIn(space, start, size)};height:${percent(free, size)}`,
    title: free === size ? `A hole of ${bytes(size)} at ${address(start)}` : `Holes: ${bytes(free)} of the ${bytes(size)} at ${address(start)}`,
  });
}

/** What lies below the space's top and is not in use. @param {Space} space @param {Heap} heap */
function freeMemory({ bottom, top, used, holes, hole_count, largest_hole }, { cycle }) {
  const inHoles = holes.reduce((sum, { free }) => sum + free, 0);
  const rest = top - bottom - used - inHoles;
  return (inHoles > 0 || rest > 0) && html(
    "p",
    { class: "free faint" },
    inHoles > 0 && [span("gap", ""), `${bytes(inHoles)} free in ${count(hole_count, "hole")} of up to ${bytes(largest_hole)}. `],
    rest > 0 && `${bytes(rest)} of the grey part ${cycle === "sweeping" ? "is garbage that has still to be swept" : "is free, but in no listed hole"}.`,
  );
}

/** A TLAB's owner has a letter as well as a colour. @param {number} thread @param {View} view */
function ownerMark(thread, { recording }) {
  const ids = [...recording.programThreads];
  const rank = ids.indexOf(thread);
  if (rank < 0) return { style: "owner", letter: "·" };
  return { style: `owner owner-${rank % OWNER_COLOURS}`, letter: String.fromCharCode(65 + (rank % 26)) };
}

/** @param {Tlab[]} tlabs @param {View} view */
function owners(tlabs, view) {
  const names = [...new Map(tlabs.map(({ thread, owner }) => [thread, owner]))].sort(([a], [b]) => a - b);
  const entries = names.map(([thread, name]) => {
    const { style, letter } = ownerMark(thread, view);
    return html("span", {}, span(style, letter), name);
  });
  return entries.length > 0 && span("owners", span("faint", "TLABs"), entries);
}

/** The current TLABs and the latest retired ones, side by side. @param {Tlab[]} tlabs @param {Space} space @param {View} view */
function magnified(tlabs, space, view) {
  const current = tlabs.filter(({ is_current }) => is_current);
  const retired = tlabs.filter(({ is_current }) => !is_current).slice(Math.min(-1, current.length - MOST_MAGNIFIED));
  const shown = [...retired, ...current].sort((a, b) => a.start - b.start);
  const total = shown.reduce((sum, { size }) => sum + size, 0);
  const last = shown[shown.length - 1];
  const at = (/** @type {number} */ offset) => percent(offset - space.start, space.capacity);
  const fillings = current.map(({ owner, used, size }) => `${owner} has used ${bytes(used)} of ${bytes(size)}`);
  return html(
    "div",
    { class: "magnified" },
    html("div", { class: "funnel", style: `clip-path:polygon(${at(shown[0].start)} 0,${at(last.start + last.size)} 0,100% 100%,0 100%)` }),
    html("div", { class: "lens" }, shown.map((tlab) => tlabBox(tlab, `flex:${tlab.size / total}`, shown.length > 2 * MOST_MAGNIFIED ? 0 : 1, view))),
    html("p", { class: "free faint" }, `The latest ${shown.length === 1 ? "TLAB" : `${shown.length} TLABs`}, magnified${fillings.length > 0 ? ": " : ""}${fillings.join("; ")}.`),
  );
}

/** @param {Tlab} tlab @param {string} place As CSS. @param {number} share Of its bar. @param {View} view */
function tlabBox({ thread, owner, start, size, used, is_current }, place, share, view) {
  const { style, letter } = ownerMark(thread, view);
  return html(
    "div",
    {
      class: classes({ tlab: true, [style]: true, current: is_current, thin: share < LEGIBLE / 4 }),
      style: `${place};--used:${percent(used, size)}`,
      title: `${is_current ? "Current" : "Retired"} TLAB of ${owner} at ${address(start)}: ${bytes(used)} of ${bytes(size)}`,
    },
    share >= LEGIBLE && html("b", {}, letter),
  );
}

/** @param {HeapObject[]} objects @param {number} most @param {Moves} moves @param {View} view */
function chips(objects, most, moves, view) {
  const shown = view.showsAll ? objects : objects.toSorted((a, b) => Number(isOfJdk(a)) - Number(isOfJdk(b))).slice(0, most);
  const more = objects.length - shown.length;
  return html(
    "div",
    { class: "chips" },
    shown.map((object) => chip(object, moves.get(object.id), view)),
    more > 0 && html("button", { class: "more", click: () => view.change({ showsAll: true }) }, `+${more}`),
  );
}

/** @param {HeapObject} object @param {number | undefined} oldAddress @param {View} view */
function chip(object, oldAddress, view) {
  const { id } = object;
  const isGarbage = object.is_reachable === false;
  const colour = view.stop.tracing?.objects.find((traced) => traced.id === id)?.colour;
  const hasMoved = oldAddress !== undefined;
  return html(
    "button",
    {
      id: `object-${id ?? address(object.address)}`,
      class: classes({ chip: true, moved: hasMoved, garbage: isGarbage }),
      title: `${object.class}${hasMoved ? `, moved from ${address(oldAddress)}` : ""}${isGarbage ? ", garbage" : ""}`,
      "data-space": object.space,
      "aria-pressed": String(object === view.object),
      click: () => chooseObject(object, view),
    },
    colour && html("span", { class: `swatch ${colour}`, title: colour }),
    html("b", {}, object.class),
    span("place", hasMoved ? "→" : "", address(object.address)),
  );
}

function legend() {
  const entries = [["used", "in use"], ["pin", "an object on show"], ["tlab current owner", "a current TLAB"]];
  return html("ul", { class: "legend" }, entries.map(([style, meaning]) => html("li", {}, span(style), meaning)));
}

/** @param {View} view @param {Moves} moves */
function summary({ stop }, moves) {
  const { collector, collects, collections, cycle } = stop.heap;
  if (!collects) return note(`Collector: ${collector}. It never collects.`);
  if (stop.is_stale) return note(`A ${cycle ? "pause" : "collection"} is under way. The heap is shown as it was before it.`);
  const moved = moves.size > 0 ? ` ${count(moves.size, "object")} on show moved.` : "";
  return note(`Collector: ${collector}. ${count(collections, "collection")} so far.${cycle ? ` A cycle is ${cycle}.` : ""}${moved}`);
}

/** @param {HTMLElement} grid @param {Space[]} spaces @param {HeapObject[]} moved @param {Moves} moves */
function arrows(grid, spaces, moved, moves) {
  const origin = grid.getBoundingClientRect();
  const bars = [...grid.querySelectorAll(".extent")].map((bar) => bar.getBoundingClientRect());
  const point = (/** @type {number} */ offset) => {
    const i = spaces.findIndex((space) => contains(space, offset));
    if (i < 0) return null;
    const x = bars[i].left + (bars[i].width * (offset - spaces[i].start)) / spaces[i].capacity;
    return { x: x - origin.left, y: bars[i].top + bars[i].height / 2 - origin.top };
  };
  const size = rem();
  // One arrow for each route between two spaces, since more are a tangle.
  const route = (/** @type {HeapObject} */ { id, space }) =>
    `${spaces.findIndex((old) => contains(old, moves.get(id) ?? -1))} ${space}`;
  const examples = new Map(moved.map((object) => [route(object), object]));
  const shapes = [...examples.values()].flatMap(({ id, address }) => {
    const [from, to] = [point(moves.get(id) ?? -1), point(address)];
    if (!from || !to) return [];
    return arrow(from, to, size);
  });
  return svg("svg", { class: "arrows", "aria-hidden": true }, shapes);
}

/** Within a row it is straight. @param {{x: number, y: number}} from @param {{x: number, y: number}} to @param {number} size */
function arrow(from, to, size) {
  const isLevel = Math.abs(from.y - to.y) < 1;
  const down = isLevel ? 0 : Math.sign(to.y - from.y);
  const tip = to.y - down * 0.65 * size;
  const bend = down * 2 * size;
  const course = isLevel ? `H${to.x}` : `C${from.x} ${from.y + bend} ${to.x} ${tip - bend} ${to.x} ${tip}`;
  const turn = isLevel ? 90 * Math.sign(from.x - to.x) : 90 - 90 * down;
  const head = `M0 2l${-size / 3} ${-size * 0.7}h${(2 * size) / 3}z`;
  return [
    svg("path", { d: `M${from.x} ${from.y}${course}` }),
    svg("circle", { cx: from.x, cy: from.y, r: size / 4 }),
    svg("path", { class: "tip", d: head, transform: `translate(${to.x} ${tip}) rotate(${turn})` }),
  ];
}

/** @param {HTMLElement} box */
function chipPlaces(box) {
  return new Map([...box.querySelectorAll(".chip")].map((chip) => [chip.id, chip.getBoundingClientRect()]));
}

/** Lets each chip glide from where it was drawn before. @param {HTMLElement} box @param {Map<string, DOMRect>} before */
function animate(box, before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [id, now] of chipPlaces(box)) {
    const then = before.get(id);
    if (!then || Math.hypot(then.left - now.left, then.top - now.top) < 2) continue;
    const start = `translate(${then.left - now.left}px, ${then.top - now.top}px)`;
    document.getElementById(id)?.animate({ transform: [start, "none"] }, { duration: 700, easing: "ease-in-out" });
  }
}
