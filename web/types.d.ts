// The JSON of docs/web.md, as far as the pages read it, and the types that the scripts share.

declare const Chart: typeof import("chart.js").Chart;
type ChartConfiguration = import("chart.js").ChartConfiguration;

type Child = Node | string | number | null | undefined | false | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined>;
type Query = Record<string, string | number | null | undefined>;
type Goal = "win" | "seeds";
type Seat = "south" | "north";

/** One visit to one page. `signal` aborts when the visitor leaves it. */
interface Visit {
  query: URLSearchParams;
  site: Site;
  signal: AbortSignal;
}
interface Column<Row> {
  title: Child;
  cell: (row: Row) => Child;
  className?: string;
  hint?: string;
}

type RuleOptions = Record<
  "holes" | "seeds" | "opening" | "capture" | "lap" | "end" | "rounds" | "relay",
  string
>;

interface Site {
  tournaments: string[];
  bots: string[];
  refused: string[];
  tunes: string[];
  reasons: string[];
  opponents: { bot: string; summary: string }[];
  report?: { written: string; games: number; replays: number };
}
interface Tournament {
  name: string;
  format: string;
  kind: string;
  rules: string;
  time: string;
  scoring: string;
  openings: string;
  bots: number;
  games: number;
  done: number;
  planned: number | null;
  state: string;
  created: string;
  conclusion: string | null;
}
interface Tune {
  name: string;
  bot: string;
  rules: string;
  time: string;
  pairs: number;
  planned: number;
  faults: number;
  state: string;
  created: string;
  test_tournament: string | null;
}
interface TunedParameter {
  parameter: string;
  min: number;
  max: number;
  start: number;
  value: number;
  noise: number;
  moved: boolean;
  bound: "min" | "max" | null;
}
interface TuneDocument extends Tune {
  details: TunedParameter[];
  advice: string[];
  history: { pairs: number[]; values: number[][]; noise: number[][] };
}
interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  score: number | null;
}
interface Standing extends Results {
  rank: number;
  bot: string;
  version: number;
  elo: number | null;
  error: number | null;
  margin: number | null;
  los: number | null;
  faults: number;
}
interface Pairing extends Results {
  bot: string;
  opponent: string;
}
interface SwissRow {
  place: number | null;
  bot: string;
  points: number;
  buchholz: number;
  won: number;
  tied: number;
  lost: number;
  byes: number;
}
interface SwissRounds {
  played: number;
  planned: number;
}
interface BracketMatch {
  round: number;
  upper: string | null;
  lower: string | null;
  upper_points: number;
  lower_points: number;
  games: number;
  winner: string | null;
  settled: string;
  walkover: boolean;
}
interface Match extends Pairing {
  elo: number | null;
  error: number | null;
  los: number | null;
  llr?: number;
  verdict?: string;
  bounds?: number[];
}
interface TournamentDocument {
  tournament: Tournament;
  standings: Standing[];
  pairings: Pairing[];
  cross: (
    | [games: number, wins: number, draws: number, losses: number, score: number | null]
    | null
  )[][];
  rounds: SwissRounds | null;
  options: RuleOptions;
  placings: SwissRow[] | BracketMatch[] | null;
  match: Match | null;
  unrated: { bot: string; version: number; status: string }[];
  warnings: string[];
}

interface Version {
  bot: string;
  version: number | null;
  status: string;
  games: number;
  created: string;
  hash: string | null;
}
interface HistoryRow {
  date: string;
  tournament: string;
  version: number;
  kind: string;
  place: number | null;
  rank: number;
  bots: number;
  elo: number | null;
  error: number | null;
  score: number | null;
  games: number;
  faults: number;
  overall_elo: number | null;
}
interface TimeUse {
  games: number;
  answers: number;
  mean_ms: number;
  median_ms: number;
  p95_ms: number;
  most_ms: number;
  histogram: { up_to_ms: number; answers: number }[];
}
interface Fault {
  reason: string;
  detail: string;
  output: string;
}
interface BotDocument {
  bot: string;
  versions: Version[];
  history: HistoryRow[];
  unrated: { tournament: string; version: number; status: string }[];
  time: TimeUse | null;
  results: { tournament: string; opponents: Pairing[] }[];
  faults: (Fault & { game: number; tournament: string; opponent: string })[];
}

interface GameSummary {
  id: number;
  tournament: string;
  rules: string;
  south: string;
  north: string;
  homes: number[];
  result: string;
  reason: string;
  status: string;
  played: string;
  at_fault: Seat | "both" | null;
}
interface GamePage {
  games: GameSummary[];
  next: number | null;
}
interface Board {
  south: number[];
  north: number[];
  homes: number[];
  turn: Seat | "both" | "over";
  hand?: { seat: Seat; seeds: number; next: string };
  round?: number;
  burnt?: string[];
}
type EventKind = "lift" | "drop" | "relay" | "capture" | "again" | "stop" | "pass";
type PackedEvent = [kind: EventKind, seat: Seat, cell: number, seeds: number, facing?: number];
type Frame = [moment: string, changes: number[][], hands: number[], events: PackedEvent[]];
interface Answer {
  seat: Seat;
  hole: number;
  ms: number;
  info: string;
}
interface Step {
  step: string;
  board: Board;
  assigned?: boolean;
  answers?: Answer[];
}
interface Recording {
  start: Board;
  steps: Step[];
  frames: Frame[][];
  options: RuleOptions;
}
interface Verdict {
  answer: number;
  best_value: number | null;
  value: number | null;
  better_hole: number | null;
}
interface Decision {
  cause: "unproved" | "fault" | "mistake" | "opening" | "guess";
  step: number | null;
  answer: number | null;
  seeds_lost: number | null;
}
interface Replay extends GameSummary, Recording {
  faults: (Fault & { bot: string })[];
  position: string | null;
  verdicts: Verdict[];
  judged_by: Goal;
  decision: Decision;
}
interface PlayedStep extends Recording {
  moves: string;
  legal: number[];
  result: string | null;
}

interface BoardEvent {
  kind: EventKind;
  seat: Seat;
  cell: number;
  seeds: number;
  facing?: number;
}
/** What the board shows at one instant. Cells are numbered in sowing order, from south's hole 1. */
interface Snapshot {
  /** The number of its step; 0 for the start. */
  step: number;
  /** Its place within that step, from 1; 0 once the step is complete. */
  tick: number;
  moment: string;
  cells: number[];
  hands: Record<Seat, { seeds: number; cell: number }>;
  events: BoardEvent[];
  /** The board after the last complete step. */
  board: Board;
  /** Of the rounds before this board's. */
  results: RoundResult[];
  /** The round whose end, or the refill after it, this shows. */
  ended?: RoundResult | null;
  /** Those of the next step. */
  mistakes?: Choice[];
  /** Set on a game's last snapshot. */
  ending?: Ending;
}
interface RoundResult {
  round: number;
  homes: number[];
}
interface Choice {
  step: number;
  seat: Seat;
  hole: number;
  verdict: Verdict;
  goal: Goal;
}
interface Ending {
  banner: string;
  words: Child;
}
/** A step that is marked on the slider and in the plot. */
interface Milestone {
  step: number;
  label: string;
  kind: "round" | "mistake";
}
interface Point {
  x: number;
  y: number;
}
