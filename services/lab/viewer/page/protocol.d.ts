// The shapes of docs/reference/stepper-protocol.md, and of what the page is started with.

interface Value {
  name: string;
  type: string;
  value: string;
  object?: number;
  class?: string;
  was?: string;
}

interface Word extends Value {
  place: string;
  role: string;
  index?: number;
}

interface Frame {
  method: string;
  name: string;
  tier: string;
  is_jdk: boolean;
  bci: number;
  file: string | null;
  line: number | null;
  words?: Word[];
}

interface Thread {
  id: number;
  name: string;
  kind: string;
  state: string;
  is_safe: boolean;
  is_awaited: boolean;
  why: string;
  frames: Frame[];
  frames_omitted?: number;
}

interface Hole {
  start: number;
  size: number;
  free: number;
}

interface Space {
  name: string;
  role: string;
  start: number;
  capacity: number;
  used: number;
  bottom: number;
  top: number;
  hole_count: number;
  largest_hole: number;
  holes: Hole[];
}

interface Tlab {
  thread: number;
  owner: string;
  start: number;
  size: number;
  used: number;
  is_current: boolean;
}

interface HeapObject {
  id: number;
  class: string;
  address: number;
  size: number;
  space: string;
  is_reachable: boolean;
  root?: string;
  text?: string;
  mark: { lock: string; age?: number; hash: number };
  fields?: (Value & { offset: number })[];
  fields_omitted?: number;
}

interface Heap {
  collector: string;
  collects: boolean;
  cycle: string | null;
  collections: number;
  spaces: Space[];
  tlabs: Tlab[];
  objects: HeapObject[];
  has_more_objects: boolean;
}

interface Block {
  start: number;
  size: number;
  state: string;
  compile_id?: number;
  name?: string;
  osr_bci?: number;
  is_jdk?: boolean;
  why?: string;
}

interface CodeCache {
  capacity: number;
  used: number;
  largest_hole: number;
  is_compiler_stopped: boolean;
  traversal: number;
  sweep_cursor: number | null;
  blocks: Block[];
  blocks_omitted?: number;
}

interface Usage {
  reserved: number;
  committed: number;
}

interface Safepoint {
  id: number;
  operation: string;
  requested_at: number;
  reached_at: number | null;
  ended_at: number | null;
  last: number | null;
}

interface Change {
  tick: number;
  thread: number;
  state: string;
}

interface VmEvent {
  tick: number;
  name: string;
  text: string;
}

interface Printed {
  stream: string;
  text: string;
}

interface Method {
  name: string;
  descriptor: string;
  code?: { bci: number; line: number | null; text: string; is_poll?: boolean }[];
}

interface Stop {
  number: number;
  tick: number;
  kind: string;
  thread: number | null;
  explanation: string;
  is_stale?: boolean;
  safepoint: { id: number; phase: string; requested_at: number; last: number | null } | null;
  threads: Thread[];
  heap: Heap;
  code_cache: CodeCache | null;
  nmt: (Usage & { categories: (Usage & { name: string })[] }) | null;
  output: Printed[];
  output_omitted?: number;
  events: VmEvent[];
  events_omitted?: number;
  timeline: {
    changes: Change[];
    changes_omitted?: number;
    names: Record<string, string>;
    safepoints: Safepoint[];
  };
  methods: Record<string, Method>;
  sources: Record<string, string>;
}

interface Reply {
  command: string;
  ok: boolean;
  text: string;
  position: number;
  stop_count: number;
  stop?: Stop;
  data?: unknown;
  replayed_from?: number;
}

/** Stops as services/lab/viewer/packed_stops.hpp sends them. */
interface PackedStops {
  lists: string[][];
  items: unknown[];
  stops: Stop[];
}

interface Run {
  program: string;
  seed: string;
  /** HTML, or empty. */
  handout: string;
  /** Only in an exported file. */
  recording?: PackedStops;
  is_cut_short?: boolean;
}
