// The shapes of docs/reference/stepper-protocol.md, and of what the page is started with.

interface Value {
  name: string;
  type: string;
  value: string;
  object?: number;
  class?: string;
  was?: string;
  text?: string;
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
  source?: string;
  compile_id?: number;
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
  id?: number;
  class: string;
  address: number;
  size: number;
  space: string;
  is_reachable?: boolean;
  is_jdk?: boolean;
  is_out_of_sight?: boolean;
  length?: number;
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
  statics: Value[];
  statics_omitted: number;
  cards?: Cards | null;
  barrier?: Barrier | null;
}

interface Card {
  address: number;
  space: string;
  store: { tick: number; text: string } | null;
  references: (Value & { holder: number | null; holder_class: string })[];
  references_omitted: number;
}

interface Cards {
  size: number;
  dirty: Card[];
  dirty_omitted: number;
  boot_omitted: number;
}

interface Barrier {
  is_on: boolean;
  capacity: number;
  buffers: { thread: number; owner: string; entries: Value[] }[];
}

interface Traced {
  id: number;
  colour: string;
  forwarded_to?: number;
}

interface HeldLock extends Value {
  kind: string;
  is_jdk: boolean;
  holder: number | null;
  count: number;
  waiters: { thread: number; wants: string }[];
}

interface Deoptimization {
  compile_id: number;
  name: string;
  frame_size: number;
  why: string;
  scopes: { name: string; bci: number; words: Word[] }[];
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

interface Printing {
  output: { stream: string; text: string }[];
  output_omitted?: number;
}

interface Bytecode {
  bci: number;
  line: number | null;
  text: string;
  is_poll?: boolean;
}

interface Method {
  name: string;
  descriptor: string;
  code?: Bytecode[];
}

interface Stop extends Printing {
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
  threads_omitted?: number;
  compile_id?: number;
  tracing?: { current: number | null; objects: Traced[] } | null;
  locks?: HeldLock[];
  deoptimization?: Deoptimization;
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
  /** From the server. */
  serial?: number;
  /** What has been asked at this stop, by command. Null while the reply is on its way. */
  answers?: Record<string, Reply | null>;
}

interface ProfiledSite {
  bci: number;
  line: number | null;
  text: string;
  count: number;
  taken?: number;
  receivers?: { class: string; count: number }[];
  lost_bets: string[];
}

interface Compilation {
  compile_id: number;
  osr_bci: number;
  state: string;
  size: number;
  inlining: { depth: number; bci: number; callee: string; size: number; is_inlined: boolean; reason: string }[];
  bets: { bet: string; loses_if: string; method: string; bci: number; line: number | null }[];
  dependencies: string[];
}

interface Profile {
  name: string;
  state: string;
  heat: number;
  loop_heat: number;
  threshold: number;
  invalidations: number;
  sites: ProfiledSite[];
  compilations: Compilation[];
}

/** An index in `methods`, and a bci. */
type At = [number, number] | null;

interface GraphNode {
  id: number;
  text: string;
  at: At;
  change?: string;
  aside?: string;
}

interface Pass {
  name: string;
  added: number;
  changed: number;
  removed: GraphNode[];
  blocks: { id: number; predecessors: number[]; successors: number[]; is_cold: boolean; loop_depth: number; nodes: GraphNode[] }[];
}

interface CompiledCode extends Compilation {
  methods: { name: string; source: string; is_jdk: boolean; code: Bytecode[] }[];
  sources: Record<string, string>;
  passes: Pass[];
  instructions: { offset: number; text: string; node: number | null; at: At; aside?: string; remark?: string }[];
}

interface Reply {
  command: string;
  ok: boolean;
  text: string;
  position: number;
  data?: any;
  id: number;
  serial: number;
  has_moved: boolean;
  is_quiet: boolean;
  would_replace?: number;
  was_repeated?: boolean;
}

interface Breakpoint {
  id: number;
  on: string;
}

/** The last is the page's own word for a server that does not answer. */
type Activity = "starting" | "failed" | "stopped" | "running" | "replaying" | "waiting for input" | "closed" | "unreachable";

interface ServerState {
  run: string;
  activity: Activity;
  failure: string;
  command: string;
  order: number;
  position: number;
  stop_count: number;
  first: number;
  stops: Stop[];
  serials: number[];
  replies: Reply[];
  breakpoints: Breakpoint[];
  printing: Printing | null;
}

/** Stops as services/lab/viewer/packed_stops.hpp sends them. */
interface PackedStops {
  lists: string[][];
  items: unknown[];
  stops: Stop[];
}

interface Run {
  program: string;
  flags: string;
  seed: string;
  answer_sheet: string;
  /** HTML, or empty. */
  handout: string;
  /** Only in an exported file. */
  recording?: PackedStops;
  is_cut_short?: boolean;
}
