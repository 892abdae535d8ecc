// The data that the jobs give. Cells are names such as "r4c7", and lists of cells in a text are parted by spaces.

type Child = Node | string | null | undefined | false;
type Point = { x: number; y: number };
type Box = Point & { width: number; height: number };
type Change = { do: string; [field: string]: unknown };
type Texts = Record<string, string>;
type Remark = { message: string; line: number | null; column?: number | null };
type Saved = { text: string; stamp: string };
type Opening = { folder: string; file: string | null; text: string | null; foreign: boolean; files: string[] };
type GenreChoice = { fitting: string[]; others: string[]; rules: string };
type Download = { ending: string; base64: string };

type Parameter = {
  name: string;
  type: string;
  place: "Cell" | "Cells" | "Line" | "Edge" | "Corner" | "Outside" | "Vertex" | "Point" | null;
  many: boolean;
  labelled: boolean;
  required: boolean;
  default: string;
  example: string;
  choices: string[]; // the words that have keys
};

type Rule = {
  name: string;
  also: string[];
  family: string | null;
  text: string;
  source: string;
  parameters: Parameter[];
  whole: boolean;
  gathers: boolean;
  slants: boolean;
  negatable: boolean;
  colour: string | null;
  worked: Texts; // what its text mentions besides arguments, as in its example
  example?: string;
  listed?: boolean;
  allGiven?: boolean;
};

type Word = { name: string; usage: string; meaning: string };
type Clue = { rule: string; at: [number, number] | null; arguments: Texts; line: number | null };
type NamedClue = {
  name: string;
  cells: string;
  text: string;
  line: number | null;
  change: Change | null;
  claims?: string[];
};

type BoardOutline = {
  height: number;
  width: number;
  // Where the first cell lies, how far on the second row starts, and each corner's place and name from its cell's.
  tiling: {
    name: string;
    first: Point;
    shift: number;
    pitch: number;
    corners: (Point & { down: number; across: number })[];
  };
  wrap: string;
  grids: { name: string; first: string; last: string }[];
  holes: string[];
  gaps: string[]; // the holes that are not drawn
};

type Decoration = { kind: string; places: string[] };

// Unread marks that look alike. `places` are the types of parameter that can take them, and `sample` is a rule that does.
type MarkGroup = {
  number: number;
  look: string;
  count: number;
  cells: string;
  colour: string;
  places: string[];
  sample: string;
};

type Outline = BoardOutline & {
  title: string;
  author: string;
  notes: string;
  code: string;
  digits: string;
  fog: string[] | null;
  triggers: [string[], string[]][]; // the cells to get right, and those that they light
  givens: Texts;
  layerGivens: Required<Fact>[];
  decorations: Decoration[];
  entries: { rule: string; grids: string[] }[]; // the items under `rules`, and the grids that each is kept to
  regions: string[][];
  marks: { name: string; cells: string[] }[];
  tools: Rule[];
  clues: Clue[];
  unread: { groups: MarkGroup[]; others: { number: number; text: string; why: string }[] };
};

type Links = Record<string, string[]>; // from each place, those that it can be linked to
type LineLayer = { name: string; kind: string; colour: string; links: Links; most: number };
type OwnLayer = { name: string; tokens: string[]; figures: Texts; colour: string; shades: boolean; large: boolean };

type Picture = {
  takesGivens: boolean;
  coloured: boolean;
  worked: Record<string, Texts>;
  picture: string;
  digits: number[];
  layers: OwnLayer[];
  outlines: string[][];
  notices: Remark[];
};
type Status = "unique" | "multiple" | "none" | "unknown";

type Fact = { layer: string; cell: string; is?: string };

// These have the keys that the commands print with --json, and some more.
type Outcome = { status: Status; partial?: Status; unread?: { text: string; why: string }[] };

type Verdict = Outcome & {
  code?: string;
  hidden?: { name: string; value: string; cells: string[]; determined: boolean | null }[];
  lacking: { name: string; why: string }[]; // with no solution, the kinds of clue of which more would give it one
  differing: string[];
  pictures: string[]; // of its solutions
};

type Audit = Outcome & {
  undecided: object[];
  together?: boolean | null;
  settling?: Fact[];
  more: number | null;
  clues: NamedClue[];
  picture: string;
};

type PathStep = { text: string; technique: string; hardness: number; cases?: PathStep[] };
type SolvePath = Outcome & {
  solved: boolean;
  difficulty: number | null;
  stars: number | null;
  minutes: number | null;
  break_in: number | null;
  hardest: number | null;
  steps: PathStep[];
  moments: object[]; // the grid before each step, and after the last
};

type Sheet = {
  picture: string;
  rules: string[];
  code: string;
  fog: boolean;
  givens: Texts; // those in sight
  layerGivens: Required<Fact>[];
  digits: string[];
  twoDigits: boolean;
  needed: string[];
  shading: string | null;
  shadeFigure: string | null;
  borders: boolean;
  lines: LineLayer[];
  colours: { name: string; colour: string }[];
  layers: OwnLayer[];
};

// Words for the player. `sides` are the names of marks between cells.
type Finding = { text: string; cells: string; sides: string[] };

type Answers = {
  opening: Opening;
  read: { saved: Saved | null; foreign: boolean };
  used: { stamp: string };
  save: { saved?: Saved; changed?: Saved };
  catalogue: { tools: Rule[]; changers: { name: string; text: string }[]; words: Word[] };
  starts: {
    examples: {
      title: string;
      text: string;
      ruleset: string;
      picture: string;
      shelf: "founding" | "genres" | "boards";
    }[];
    genres: string[];
    sizes: Texts; // of the genres that start smaller
  };
  blank: { text: string };
  import: { text: string; choice?: GenreChoice };
  edit: { text: string; outline?: Outline; mistake?: Remark; notice?: string };
  reaches: { reaches: boolean };
  samples: { samples: { picture: string; caption: string; keeps: boolean }[]; remark: string };
  "try-rule": { mistake: Remark | null };
  picture: Picture;
  verdict: Verdict;
  counts: {
    total: string;
    count: number;
    exact: boolean;
    picture?: string;
    rarest: { cell: string; digit: string; count: number }[];
  };
  candidates: { complete: boolean; open?: number; picture?: string };
  audit: Audit;
  clash: { clues: NamedClue[]; undecided: number; picture: string };
  kinds: { kinds: string[] };
  path: SolvePath;
  moment: { picture: string };
  finish:
    | { text: string; picture: string; stars: number | null; trials: number | null; clues: number; notes: string[] }
    | { reason: string; late: boolean };
  export: { refusal?: string; text?: string; notes?: string[]; download?: Download | null };
  address: Answers["export"];
  render: { download: Download };
  identity: { id: string };
  sheet: Sheet;
  check: { solved: boolean; broken: Finding[]; lacking?: Finding[]; code?: string | null; unread?: boolean };
  fog: Pick<Sheet, "picture" | "givens" | "layerGivens">;
  hint: Finding & { mistake: boolean; grounds: string; heading: string; facts: unknown[] };
};

// What the page keeps in the browser.

type Draft = {
  id: string;
  text: string;
  title: string;
  when: number; // of the user's last edit or save
  opened?: number;
  folder: string;
  file: string | null;
  saved: Saved | null;
  past: string[];
};

type Game = {
  id: string;
  when: number;
  marks: Texts;
  solved: boolean;
  code: string | null;
  setAside: boolean;
  seconds?: number; // only in a game that is stored under its file's text
};
type Clock = { id: string; when: number; seconds: number; paused: boolean; ticked?: number };

// What the board tells whoever works on it.

type Gesture = {
  points: Point[];
  line: string[]; // the cells whose middles were passed, in order, less those backed out of
  area: string[]; // every cell touched
  extend: boolean;
  erase: boolean;
  keyboard: boolean;
};

interface Hand {
  selects: boolean; // whether pointing selects cells, rather than making gestures
  reachesOutside?: boolean;
  gesture?(gesture: Gesture): void;
  preview?(gesture: Gesture, held: boolean): Child[];
  key?(event: KeyboardEvent): boolean;
  alike?(cell: string): string[];
}

interface Tool extends Hand {
  id: string;
  title: string;
  controls: HTMLElement;
  advice(): string;
  marks(): Child[];
  update?(): void;
}
