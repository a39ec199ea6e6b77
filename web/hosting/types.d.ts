// The JSON of docs/hosting.md, as far as the pages read it.

interface Site {
  hosted?: boolean;
}
interface Contest {
  name: string;
  about: string;
  deadline: string | null;
  deadline_unix: number | null;
  now: number;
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
  has_chosen: boolean;
  versions: TeamVersion[];
  ratings: { version: number; time: number; elo: number }[];
  uploads: Upload[];
  challenges: Challenge[];
}
interface Overview {
  queue: { team: string; what: string; state: string; since: string }[];
  teams_without_bot: { team: string; uploads: number; reason: string }[];
  faults: { bot: string; reason: string; faults: number; game: number }[];
  stages: { stage: string; state: string; published: boolean }[];
  teams: {
    team: string;
    uploads: number;
    version: number | null;
    deadline: string | null;
    extended: boolean;
    alias: string | null;
  }[];
  used_bytes: number;
  free_bytes: number;
  disqualified: string[];
  troubles: string[];
}
