// The shapes that only the editor uses. The shared ones are in web/static/types.d.ts.

type Editor = import("./editor.js").Editor;
type Point = number[]; // x and y, in cells from the top left corner
type Wall = Cells; // the two cells that a line separates
type CellTool = "paint" | "erase" | "lock";
type Tool = CellTool | "lines";

/** Regions are numbered in reading order, and a free cell has null. */
interface Drawing extends Layout {
  locked: Cells; // the cells of the regions that must stay as they are
  walls: Wall[]; // lines that close no region yet
  filled: Cells; // the cells of the regions that Complete made; the rest are the setter's own
}

type Look =
  | "free"
  | "locked"
  | "solver"
  | "unsorted"
  | "conflict"
  | "undecided"
  | "studied"
  | "because"
  | "moved";

/** What is shown on a drawing: marks, the cells that have each look, and levels by cell. */
interface Picture extends Partial<Marking & Record<Look | "hinted", Cells>> {
  levels?: Map<number, number>;
}

// The server's replies, as `responses.py` and `document.py` write them

interface Analysis extends Marking {
  verdict: "open" | "none" | "multiple" | "unique";
  conflict: Cells;
  undecided: Cells;
  solutions: string[];
  counted: boolean; // false if there may be more solutions than these
}

interface Reasoning extends Marking {
  steps: (Marking & {
    technique: string;
    level: number;
    text: string;
    because: Cells;
    region: Cells;
  })[];
  // Only a finished puzzle with one solution has the rest.
  level?: number | null;
  grade?: string;
  effort?: number;
  puzzle?: Puzzle;
}

type Move = {
  text: string;
  cells: Cells;
  drawing: Layout;
  level: number | null;
  analysis: Analysis;
};
type Offer = "add" | "beside";
type FilePlace = { saved: Layout; copies: number; rank: number };

interface Opened {
  drawing: Layout;
  file: string | null;
  key: string;
  number: number;
  count: number; // the puzzles in the file
  listed: number; // those, and the drafts that are not in the file
  place: FilePlace | null;
  id: string;
  timeline?: { now: Layout; past?: Layout[]; future?: Layout[] };
}

interface Replies {
  open: Opened;
  draft: object;
  save: { place: FilePlace; number: number } | { beside: string };
  load: { drawing: Layout };
  analyse: Analysis;
  reason: Reasoning;
  suggest: { moves: Move[] };
  complete: { drawing: Layout };
  export: { text: string };
  stop: object;
}

type EditorElements = Record<"sharing" | "loading" | "asking" | "playing", HTMLDialogElement> &
  Record<"width" | "height" | "answer" | "with-answer", HTMLInputElement> &
  Record<"title" | "author" | "link", HTMLInputElement> &
  Record<"puzzles" | "mirror" | "aim" | "style" | "reason-level", HTMLSelectElement> &
  Record<"test" | "accept", HTMLButtonElement> &
  Record<"pasted", HTMLTextAreaElement>;
