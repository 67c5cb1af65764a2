// The shapes that the scripts of the pages and of the editor share. Only `tsc` reads this file.
// A cell is its index in reading order. Marks are a string with one character for each cell.

type Cells = number[];
type Game = import("./player/game.js").Game;
type Player = import("./player/player.js").Player;
type BoardView = import("./board/board.js").BoardView;

// Grids

interface Size {
  width: number;
  height: number;
}

/** A grid as a board draws it, whether or not it is finished. */
interface Layout extends Size {
  regions: (number | null)[]; // the region of each cell; a free cell has null or -1
  tint?: Cells; // lightly coloured cells
  deep?: Cells; // tinted cells that are a tone deeper
  key?: string; // the name under which progress is saved
}

/** A puzzle as `puzzle_data.py` writes it. */
interface Puzzle extends Layout {
  key: string;
  regions: number[];
  grade: string;
  level: number | null;
  set?: string;
  solution: string;
  steps: [given: Cells, ...PackedStep][];
}

type Side = "up" | "down" | "left" | "right";
type Fault = { kind: string; cells: Cells };

// Words

/** A phrase's text, or its plural forms and a digit for each count that picks one of them. */
type Wording = string | { forms: string[]; by: string };
type Say = <T>(id: string, args?: Record<string, T>, show?: (value: T) => string) => string;
/** The names of each phrase's arguments, in the order in which a packed message has them. */
type Signatures = Record<string, string[]>;
type Phrases = { words: Record<string, Wording>; signatures: Signatures };
type Message = { id: string; args: Record<string, Argument> };
type PlainArgument = string | number | Cells | { regions: number[] } | { any: Cells };
type Argument = PlainArgument | Message | { all: Message[] };

// Steps, as `puzzle_data.py` packs them

type PackedMessage = [id: string, ...values: PackedArgument[]];
type PackedArgument = PlainArgument | PackedMessage | { all: PackedMessage[] };
type PackedStep = [
  why: PackedMessage | null,
  shade: Cells,
  dot: Cells,
  region?: number | null,
  details?: Partial<Details<PackedBranch | Cells>>,
];

interface PackedBranch extends Partial<Supposition> {
  fails: Cells;
  chain?: PackedStep[];
  cases?: PackedBranch[];
  ending?: PackedMessage;
}

// Steps, unpacked

interface Details<B> {
  near: Cells; // cells by which the step's words may name a region
  others?: number[]; // the regions that the step compares with its own
  ways: Cells[]; // the ways of shading the region that remain
  cases: B[];
  trials: B[];
  dropped: B[];
}

type Marking = { shade: Cells; dot: Cells };

interface Step extends Marking, Details<Branch> {
  why?: Message; // absent if the cases or a trial give the reason
  region?: number;
}

/** A step that a hint can take, as opposed to a link in the chain of a case. */
interface HintStep extends Step {
  given: Cells; // the marked cells that it relies on
  writes: Cells;
  board?: string; // the marks before it, for a step of the walk
}

interface Supposition {
  shade: Cells;
  empty: Cells;
  filled: Cells; // cells that get a dot because the supposition fills their region
  region?: number; // the region that further cases are about
}

/** A case or a trial: what is supposed, what follows, and how it ends. */
interface Branch extends Supposition {
  chain: Step[];
  fails: Cells;
  cases: Branch[];
  ending?: Message; // absent if it splits into further cases
  board?: string; // the marks that it argues from, if they differ from its step's
}

// Hints

/** A supposed mark, which is drawn faintly. */
type Ghost = { cell: number; shaded: boolean };

/** What is drawn over the board for a reason. */
interface Overlay {
  role: "step" | "case" | "way";
  ghosts: Ghost[];
  letters: Map<number, string>;
  board?: string; // the marks that the reason argues from
}

/** One picture of a reason, with its words. */
interface Frame extends Overlay {
  seen: string; // names cells by their letters
  heard: string; // names cells by their coordinates, for screen readers
  nested?: boolean;
  repeated?: boolean;
}

/** What the coach says and shows: either `words`, or a `step` with its `frames`. */
interface Note {
  words?: Message[];
  frames?: Frame[];
  step?: HintStep;
  grey?: number; // the region that is drawn grey
  written?: Cells;
  hinted?: Cells;
  broken?: Cells;
  lasts?: boolean; // whether it stays for one more move
  promised?: () => Note; // what the next press of Hint does
}

type Remark = Note & { words: Message[] };
type StepNote = Note & { written: Cells };
/** `marks` is the board that the note is about, and `moved` the board one move later. */
type ShownNote = Note & { frames: Frame[]; marks: string; moved?: string };

/** `text` uses coordinates. `wrong` has the marks to clear, or the marks that the step replaces. */
type Hint = Marking & { status: string; text: string; wrong: Cells };
type BlockedAdvice = Hint & { status: "wrong"; note: Remark };
/** A step that `peeks` is taken from the solution. */
type StepAdvice = Hint & { status: "step"; note: StepNote; peeks: boolean };
type Advice = BlockedAdvice | StepAdvice | (Hint & { status: "solved" });

// What the browser stores

type Progress = { marks: string; mistakes: number; hints: number; done: boolean };
type Settings = { welcomed: boolean; highlight: boolean; timer: boolean };

interface MoveHistory {
  board: string; // the marks that this history leads to
  solved: boolean;
  finished: boolean;
  past: string[];
  future: string[];
  faults: string[]; // what the last Check found
}

interface PlayTime {
  seconds: number;
  until: number; // the moment up to which time has been counted
  partial: boolean; // whether some of the play was not timed
  again: boolean; // whether the puzzle had been solved before
  replay: boolean; // like `again`, but taking back the last move does not set it
  finished: boolean;
  before: { seconds?: number; partial?: boolean; replay?: boolean }; // the earlier solve
}

/** A stored item. Its name says which of these fields it has. */
interface Saved extends Partial<Progress & MoveHistory & PlayTime & Settings> {
  format?: number;
  times?: Record<string, number>; // best times
  number?: number; // the puzzle that was last open
}

interface Store {
  load(name: string): Saved; // an unknown name gives an empty object
  save(name: string, fields: Saved): void;
  loadProgress(key: string): Progress;
  saveProgress(key: string, progress: Progress): void;
}

// Pages

/** Finds a puzzle of the page by its key. */
type Lookup = (key: string) => { name: string; cells?: number } | undefined;
/** One puzzle of a day. `key` finds its progress, and `stamp` changes when its `file` does. */
type Listing = { key: string; file: string; stamp: string; name?: string; label?: string };
type Published = Record<string, Listing[]>;
/** The dates that can be played, oldest first. */
type Days = Map<string, Listing[]>;
/** A date, and the index of one of its puzzles. */
type Place = { day: string; at: number };
/** The picker's page has `puzzles`, and the daily site has `days` and `url`. */
type PageData = Phrases & { puzzles: Puzzle[]; days: Published; url: string; daysOff: number[] };
/** What a player in a shadow root is made from. */
type ShadowData = Phrases & { markup: string; style: string };

type Root = Document | ShadowRoot;
type ElementsById = Record<"solved" | "lessons", HTMLDialogElement> &
  Record<"highlight" | "timed" | "import-file", HTMLInputElement> &
  Record<"chain", HTMLDetailsElement>;
/** Finds an element by its id. `Known` gives the types of the elements that are not plain. */
type ById<Known = ElementsById> = <Id extends string>(
  id: Id,
) => Id extends keyof Known ? Known[Id] : HTMLElement;
