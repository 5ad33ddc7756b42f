// The replies of src/tutor.rs, as far as the page reads them. A key that holds markup says so.

declare const wasm_bindgen: ((source: { module_or_path?: ArrayBuffer }) => Promise<unknown>) & {
  reply(request: string, file: Uint8Array): string;
};

type Markup = string;
type Fault = { field?: string | null; problem: string; remedy: string; advice?: string; choices?: Choice[] };
/** An answer to a question that the input raises, and the option that gives it. */
type Choice = { meaning: string; option: string; value: string };
type Settings = Record<string, string | boolean>;
/** A worksheet's values by their paths, such as `given.data` and `answers.u1`. */
type Sheet = Record<string, string>;
type Move = "hint" | "show" | "skip" | { answer?: string; show?: number };
/**
 * The moves made in an exercise, what is typed for the next, and the moves of other attempts at it.
 * Guesses belong to one `puzzle`. Those at any other that the seed once gave are `retired`.
 * So many of its steps are `recorded` among the student's skills.
 */
type Attempt = { moves: Move[]; draft: string; earlier?: Move[][]; puzzle?: number; retired?: Move[][]; recorded?: number };
type OwnLesson = { name: string; text: string; worksheet: string };
/** The step being read, the `share` of it that has been passed, and how far the page was scrolled. */
type Place = { step: number; share?: number; y: number };
type Route = { view: string; path: string[]; step: number; query: URLSearchParams };

type Lesson = { name: string; summary: string; has_points: boolean; has_handout: boolean };
type Pages = { title: string; html: Markup; steps: { title: string; html: Markup }[] };
type Plane = { html: Markup; caption: Markup; names: string[]; points: number[][]; room: number[]; decimals: number; is_changed: boolean };
type Box = { key: string; title: string; field: Markup; hint: Markup };
type Answer = Box & { label: string | null; html: Markup; error: Fault | null; is_offered: boolean };
type Offer = { key: string; title: string; stage: string; needs: string | null };
type Finding = { key: string; verdict: string; is_attempted: boolean; is_read: boolean; html: Markup };
type Turn = Box & { typed: string; html: Markup; progress: string | null };
/** Each of the `attempts` is a line for the record. */
type Stepping = { html: Markup; steps: Turn[]; summary: Markup | null; attempts: string[] };
type Choosing = { html: Markup; options: { letter: string; label: Markup; reply: Markup }[]; help: Markup; is_over: boolean; attempts: string[] };
type Column = { name: string; is_text: boolean; is_headed: boolean; cells: string[] };
type Use = "include" | "exclude" | "label" | "group";
/** A choice about one column, with that column as it was last seen. */
type ColumnPick = { use: Use; position: number | null; column?: Column };

/** `file` is the key of a file in the database, or "". */
type StoredTable = { text: string; file: string; name?: string; settings: Settings; picks?: ColumnPick[] };

/** A file that goes with a request, and the option that would name it on the command line. */
type Attachment = { role: string; file: File };
type SentFile = { name: string; base64: string };
type StepMark = { key: string; title: string; marks: string | null; out_of: number | null };
/** A row with no `cells` is a sheet that is counted for nobody. `now_earns` is of work that is newer than its override. */
type Standing = { name: string; held: string | null; sheets: number[]; total?: string | null; out_of?: number | null; steps?: StepMark[]; cells?: Record<string, string>; now_earns?: number | null; is_nobody?: boolean };
type Marks = { assignment: string | null; headline: Markup; cautions: Markup; reteach: Markup; rows: Standing[]; headings: string[] | null; gradebook: SentFile };
type KeptClass = { files: Attachment[]; isUnsaved: boolean };

interface Replies {
  copy: { text: string; worksheet: string };
  slides: { page: string };
  steps: { steps: { key: string; title: string }[] };
  set: { count: number; is_shared: boolean; notes: Markup; sample: Pages; set: SentFile; form: SentFile; paper: SentFile };
  mark: Marks;
  sheet: { report: Pages; text: string | null; file: SentFile | null };
  results: { file: SentFile; notes: Markup };
  lessons: { lessons: Lesson[] };
  lesson: Pages;
  solve: Pages;
  plane: Plane;
  open: { fields: [string, string][] };
  read: { html: Markup; offered: Offer[]; answers: Answer[] };
  check: { html: Markup; outcome: Markup; findings: Finding[]; working: Record<string, Markup> };
  practise: Stepping | Choosing;
  review: { topic: string; html: Markup; record: string };
  spot: { html: Markup; steps: { title: string; written: Markup; html: Markup }[]; hint: Markup; mistake: number | null; puzzle: number };
  explain: Pages & { unused?: number[] };
  scores: { csv: string };
  loadings: { csv: string };
  figure: { svg: string };
}

type Reply<Ask extends keyof Replies> = ((Replies[Ask] & { error?: undefined }) | { error: Fault }) & { columns?: Column[]; column_count?: number };
