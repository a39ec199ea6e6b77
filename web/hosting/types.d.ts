// The JSON of docs/hosting.md, as far as the pages read it.

interface Site {
  hosted?: boolean;
}
interface Standing {
  /** In a format that gives places of its own. */
  place?: number | null;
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
  public_name: string;
  ladder: string;
  rules: string;
  time: string;
  scoring: string;
  memory_mb: number;
  uploads_per_day: number;
  upload_mb: number;
  challenges_per_hour: number;
  references: string[];
  starters: string[];
}
interface Upload {
  id: number;
  file: string;
  sent: string;
  state: "queued" | "checking" | "accepted" | "refused";
  place: number | null;
  version: number | null;
  reason: string | null;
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
interface Challenge {
  id: number;
  version: number;
  opponent: string;
  state: "queued" | "playing" | "done";
  games: number[];
  results: string[];
  problem: string | null;
  transcript?: string | null;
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
  used_bytes: number;
  free_bytes: number;
  disqualified: string[];
  troubles: string[];
  rulings: Ruling[];
  notices: Notice[];
  staff: { name: string }[];
  actions: { time: string; author: string; action: string; details: string }[];
}
