// The JSON of docs/hosting.md, as far as the pages read it.

interface Site {
  hosted?: boolean;
}
interface Notice {
  id: number;
  text: string;
  time: string;
}
interface LateDays {
  days: number;
  penalty: number;
}
interface CommonMilestone {
  name: string;
  deadline: string;
  deadline_unix: number;
}
interface TeamMilestone extends CommonMilestone {
  closes_unix: number;
  version: number | null;
  days_late: number | null;
}
interface StageResult {
  stage: string;
  tournament: string;
  version: number | null;
  place: number | null;
  teams: number;
  joint: boolean;
  mark: number | null;
  out_of: number | null;
  days_late: number | null;
}
interface Contest {
  name: string;
  about: string;
  deadline: string | null;
  deadline_unix: number | null;
  milestones: CommonMilestone[];
  late: LateDays | null;
  notices: Notice[];
  staff_name: string;
  can_join: boolean;
  role: "visitor" | "team" | "organiser";
  team: string;
  team_id: number | null;
  draft_key: string | null;
  public_name: string;
  ladder: string;
  rules: string;
  options: RuleOptions;
  openings: string;
  startup_ms: number;
  time: string;
  scoring: string;
  memory_mb: number;
  uploads_per_day: number;
  upload_mb: number;
  challenges_per_hour: number;
  references: string[];
  starters: string[];
}
interface Language {
  name: string;
  program: string;
  version: string;
  packages: string[];
}
interface Quota {
  limit: number;
  left: number;
  hours: number;
  more_at: number | null;
}
interface SourceError {
  file: string;
  line: number;
  message: string;
}
interface Upload {
  id: number;
  file: string;
  sent: string;
  state: "queued" | "checking" | "accepted" | "refused";
  place: number | null;
  version: number | null;
  reason: string | null;
  unchanged: boolean;
  kept: boolean;
  errors?: SourceError[];
  log?: string | null;
}
interface TeamVersion {
  version: number;
  submitted: string;
  late: boolean;
  days_late: number | null;
  current: boolean;
  final: boolean;
  elo: number | null;
  error: number | null;
  games: number;
}
/** Against one opponent, as the contest counts. `low` and `high` are the ends of the 95% interval. */
interface Score {
  score: number | null;
  low: number | null;
  high: number | null;
  verdict: "stronger" | "weaker" | "unclear" | null;
}
interface ChallengeGame {
  id: number;
  seat: Seat;
  result: "win" | "loss" | "draw" | "none";
  my_home: number;
  their_home: number;
  faults: { by: "you" | "opponent"; reason: string; detail?: string }[];
  prints: { step: number; text: string }[];
}
interface Challenge extends Score {
  id: number;
  version: number | null;
  opponent: string;
  state: "checking" | "queued" | "playing" | "done";
  planned: number;
  games: number[];
  results: string[];
  details: ChallengeGame[];
  scoring: string;
  margin: number | null;
  repeats: number;
  refused: boolean;
  errors?: SourceError[];
  problem: string | null;
  log?: string | null;
  transcript?: string | null;
}
interface ReferenceScore extends Score {
  reference: string;
  games: number;
  beats: boolean;
}
interface Progress {
  standing:
    | (Pick<Standing, "rank" | "elo" | "error" | "wins" | "draws" | "losses"> & { bots: number })
    | null;
  version: number;
  games: number;
  faults: { reason: string; faults: number; first_game: number }[];
  references: ReferenceScore[];
}
interface Loss {
  id: number;
  opponent: string;
  seat: Seat;
  my_home: number;
  their_home: number;
  pair_lead: number | null;
  reason: string;
  decision: Decision | null;
}
interface Losses {
  version: number;
  versions: number[];
  games: number;
  lost: number;
  losses: Loss[];
  next: number | null;
}
interface ContestResult {
  tournament: string;
  places: { place: number; bot: string; score: number | null }[];
  first_places: number;
  others: string[];
}
interface Leads {
  compared: number;
  leads: {
    team: string;
    version: number;
    bundled: string;
    agreement: number;
    same: number;
    shared_mistakes: number;
    complete: boolean;
  }[];
}
interface Quota {
  limit: number;
  left: number;
  hours: number;
  more_at: number | null;
}
interface TeamDocument {
  team: string;
  bot: string;
  alias: string | null;
  deadline: string | null;
  open: boolean;
  closes: string | null;
  late: LateDays | null;
  late_version: number | null;
  milestones: TeamMilestone[];
  disqualified: boolean;
  results: StageResult[];
  mark: number | null;
  has_chosen: boolean;
  versions: TeamVersion[];
  ratings: { version: number; time: number; elo: number }[];
  uploads: Upload[];
  quota: Record<"uploads" | "refusals" | "trials" | "challenges", Quota>;
  challenges: Challenge[];
}
interface StageStatus {
  stage: string;
  state: "waiting" | "unfinished" | "out of date" | "finished";
  published: boolean;
  reason: string | null;
  deadline: string | null;
  can_publish: boolean;
}
interface Ruling {
  id: number;
  kind: "disqualify" | "replace" | "void";
  stage: string | null;
  team: string | null;
  new_version: number | null;
  game: number | null;
  games: number;
  note: string;
  made: string;
  undone: string | null;
}
interface Overview {
  queue: { team: string; what: string; state: string; since: string }[];
  refused: { team: string; id: number; file: string; reason: string }[];
  team_counts: { all: number; found: number; without_bot: number };
  teams_without_bot: { team: string; uploads: number; reason: string }[];
  faults: { bot: string; reason: string; faults: number; game: number }[];
  stages: StageStatus[];
  teams: {
    team: string;
    uploads: number;
    version: number | null;
    deadline: string | null;
    submitted: string | null;
    extended: boolean;
    alias: string | null;
  }[];
  machines: {
    machine: string;
    state: string;
    cores: number;
    games: number;
    faults: number;
    pace: number;
    trouble: string | null;
  }[];
  used_bytes: number;
  free_bytes: number;
  disqualified: string[];
  troubles: string[];
  rulings: Ruling[];
  notices: Notice[];
  staff: { name: string }[];
  actions: { time: string; author: string; action: string; details: string }[];
}
