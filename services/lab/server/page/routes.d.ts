// What the routes of routes.cpp give.

/** Version 5 has no types of its own. */
declare const CodeMirror: any;

/** Times are in seconds since 1970. A deadline or a number of attempts of 0 is none. */
interface Terms {
  id: string; title: string; is_project: boolean; is_marked: boolean; is_open: boolean; is_released: boolean;
  deadline: number; attempts: number; used: number;
}

interface Question { name: string; kind: string; points: number; prompt: string; form: string; choices?: { letter: string; text: string }[] }
interface Mark extends Question { given: string; is_right: boolean; advice: string; near_miss: string }

interface Task extends Terms {
  handout?: string; facts?: string[]; questions?: Question[]; runs?: { name: string; about: string }[];
  files?: Record<string, string>; fixed_files?: Record<string, string>; samples?: Record<string, string>;
  /** The person's one run in the viewer, which may be of another task. */
  viewer?: { task: string; run: string };
}

interface Standing extends Terms {
  place: number | null; points?: number; possible?: number;
  result: { marks: Mark[]; trouble: string; points?: number; possible?: number } | null;
}

interface Home { id: string; name: string; is_instructor: boolean; is_class: boolean; tasks: Standing[] }

interface Edit { key: string; text: string | null; base: string | null }
interface Overwritten { key: string; text: string; at: number }

interface Student {
  id: string; name: string; is_retired: boolean; scores: Record<string, [number, number] | null>;
  marks: Mark[]; points: number; possible: number; flags: string[]; notes: string[]; extension: number | null;
}

interface Results { task: Terms; students: Student[]; explanations: Record<string, { model: string; rubric: string[] }> }
