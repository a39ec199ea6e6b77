#include "arena/contest/grades.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/tallies.hpp"

namespace congkak::arena {

namespace {

/// How far a team got. Less is better.
struct Reach {
  int stages_not_reached = 0;
  int place = 0;

  auto operator<=>(const Reach&) const = default;
};

/// A half is rounded up, also where the nearest double lies just below it.
double to_hundredths(double mark) { return std::round(mark * 100 + 1e-7) / 100; }

void add_reason(Grade& grade, const std::string& reason) {
  grade.reason += (grade.reason.empty() ? "" : "; ") + reason;
}

std::string lateness(const ContestSpec& contest, const Team& team,
                     const SubmissionAttempt& attempt) {
  if (!attempt.arrival.sent && !attempt.arrival.marked_late)
    return "it was taken in after the deadline, and without `submit --at`";
  if (!attempt.arrival.sent || !team.deadline)
    return "the course site marked it late, and does not say when it came";
  return fmt::format("it was sent at {}, after the deadline of {}",
                     to_string(contest.zone.at(*attempt.arrival.sent)), to_string(*team.deadline));
}

/// The stage whose deadline gives a team its status and version: the last gauntlet that is no
/// milestone, or else the last stage that is none, or else the last of all.
const Stage& graded_stage(const ContestSpec& contest) {
  return *std::ranges::max_element(contest.stages, {}, [](const Stage& stage) {
    return std::tuple(!stage.deadline, !stage.deadline && is_gauntlet(stage), &stage);
  });
}

/// From what the team sent alone.
Grade grade_of_uploads(const ContestSpec& contest, const Team& whole) {
  using Status = Grade::Status;
  const Stage& stage = graded_stage(contest);
  const Team team = team_in_stage(contest, whole, stage);
  if (team.attempts.empty()) return {whole, Status::missing, "nothing was submitted"};
  const SubmissionAttempt& last = team.attempts.back();
  if (team.is_retired) return {whole, Status::missing, "it is retired", last};
  if (const auto* attempt = is_gauntlet(stage) ? team.gauntlet_attempt() : team.final_attempt()) {
    Grade grade{whole, Status::played, "", *attempt};
    if (team.is_late(*attempt))
      add_reason(grade, "it is " + counted(*team.days_late(*attempt), "day") + " late");
    if (!last.version) {
      add_reason(grade, "a later upload was refused: " + last.refusal);
    } else if (team.is_late(last) && last.version != attempt->version) {
      add_reason(grade, "a later upload does not count: " + lateness(contest, team, last));
    }
    return grade;
  }
  const auto late = std::find_if(team.attempts.rbegin(), team.attempts.rend(),
                                 [](const auto& attempt) { return attempt.version.has_value(); });
  if (late != team.attempts.rend())
    return {whole, Status::late, lateness(contest, team, *late), *late};
  return {whole, Status::refused, last.refusal, last};
}

/// Whether the team has only work that a course site marked as late without a time, and that time
/// would decide whether it counts.
bool needs_time_of_late_work(const ContestSpec& contest, const Team& team, const Stage& stage) {
  const bool takes_late_work = contest.late.days > 0 && is_gauntlet(stage);
  if (team.is_retired || team.final_attempt() != nullptr || !(takes_late_work || team.extension))
    return false;
  return std::ranges::any_of(team.attempts, [&](const SubmissionAttempt& attempt) {
    const auto dates_it = [&](const SubmissionAttempt& other) {
      return other.version == attempt.version && other.arrival.sent;
    };
    return attempt.version && attempt.arrival.marked_late &&
           std::ranges::none_of(team.attempts, dates_it);
  });
}

/// Adds one stage's results and marks to the grades.
class StageGrader {
 public:
  StageGrader(const Database& database, const ContestSpec& contest, const StagePlan& plan)
      : contest_(contest), plan_(plan), stage_(*plan.stage) {
    for (const StagePlan::Entrant& entrant : plan.entrants) entrants_[entrant.bot] = &entrant;
    for (const Place& place : plan.places) {
      places_[place.version.name] = place.place;
      ++teams_at_[place.place];
    }
    if (!plan.stored) return;
    entries_ = plan.stored->rated_entries();
    OutcomeSource source{plan.stored->id};
    for (int bot = 0; bot < std::ssize(entries_); ++bot)
      source.entries[entries_[bot].version.id] = index_[entries_[bot].version.name] = bot;
    tally_ = load_tally(database, {&source, 1}, static_cast<int>(entries_.size()),
                        plan.stored->conditions.scoring);
  }

  StageResult result_of(const Grade& grade) const {
    StageResult result{.teams = static_cast<int>(plan_.places.size())};
    if (grade.status == Grade::Status::disqualified) {
      if (stage_.has_marks()) result.mark = 0;
      return result;
    }
    const std::string& bot = grade.team.bot;
    if (const auto* entrant = entrant_of(bot)) {
      result.version = entrant->version;
      result.days_late = entrant->days_late;
    }
    if (places_.contains(bot)) result.place = places_.at(bot);
    result.is_joint = result.place && teams_at_.at(*result.place) > 1;
    if (!stage_.has_marks()) return result;
    result.withheld = reason_to_withhold(grade.team);
    if (result.withheld.empty())
      result.mark = result.version ? to_hundredths(mark_of(bot, result)) : 0;
    return result;
  }

  /// The team's totals against each reference that it has met.
  std::map<std::string, Totals> against_references(const std::string& bot) const {
    std::map<std::string, Totals> totals;
    if (!index_.contains(bot)) return totals;
    for (const std::string& reference : plan_.stored->format.references) {
      if (index_.contains(reference))
        totals[reference] = tally_->pairing(index_.at(bot), index_.at(reference))
                                .totals(plan_.stored->conditions.scoring);
    }
    return totals;
  }

  std::int64_t faults_of(const std::string& bot) const {
    return index_.contains(bot) ? tally_->totals(index_.at(bot)).faults : 0;
  }

  const StagePlan::Entrant* entrant_of(const std::string& bot) const {
    return entrants_.contains(bot) ? entrants_.at(bot) : nullptr;
  }

 private:
  /// In a gauntlet, only the team's own work and games matter.
  std::string reason_to_withhold(const Team& team) const {
    if (plan_.awaited.contains(team.bot)) return plan_.awaited.at(team.bot);
    const bool is_finished = plan_.state == StagePlan::State::finished;
    std::string state = is_finished ? "" : "the stage is " + std::string(to_string(plan_.state));
    if (needs_time_of_late_work(contest_, team_in_stage(contest_, team, stage_), stage_))
      return "the time of its late work is needed; submit that work again with --at";
    if (!is_gauntlet(stage_)) return state;
    const auto* entrant = entrant_of(team.bot);
    if (entrant == nullptr) return plan_.is_early || !plan_.is_playable ? state : "";
    if (!plan_.is_playable) return state;
    if (is_finished) return "";
    if (!plan_.has_right_settings || !index_.contains(team.bot) ||
        entries_[index_.at(team.bot)].version.number != entrant->version)
      return state;
    for (const auto& [reference, totals] : against_references(team.bot)) {
      if (totals.games() + totals.undecided < plan_.tournament.format.games_or_default())
        return state;
    }
    return "";
  }

  double mark_of(const std::string& bot, const StageResult& result) const {
    if (const auto& range = stage_.marks_by_place) {
      // A team that has the stage to itself has no games and no place, but is first.
      if (!result.place || result.teams < 2) return range->first;
      return range->first - (range->first - range->last) * (*result.place - 1) / (result.teams - 1);
    }
    double mark = 0;
    for (const auto& [reference, totals] : against_references(bot)) {
      if (beats(totals) && stage_.marks_by_reference.contains(reference))
        mark += stage_.marks_by_reference.at(reference);
    }
    return mark * std::max(0.0, 100 - contest_.late.penalty * *result.days_late) / 100;
  }

  const ContestSpec& contest_;
  const StagePlan& plan_;
  const Stage& stage_;
  std::map<std::string, const StagePlan::Entrant*> entrants_;  ///< By bot, like `places_`.
  std::map<std::string, int> places_;
  std::map<int, int> teams_at_;       ///< How many have each place.
  std::vector<Entry> entries_;        ///< The rated ones, as the tally numbers them.
  std::map<std::string, int> index_;  ///< Into `entries_`, by bot.
  std::optional<Tally> tally_;
};

/// Notes a ruling that has given the team another version than its own.
void note_replacement(Grade& grade, const StagePlan::Entrant& entrant) {
  if (entrant.version == entrant.team_version || !grade.attempt ||
      grade.attempt->version != entrant.team_version)
    return;
  const auto& attempts = grade.team.attempts;
  const auto attempt = std::ranges::find(attempts, entrant.version, &SubmissionAttempt::version);
  if (attempt != attempts.end()) grade.attempt = *attempt;
  grade.reason =
      fmt::format("a ruling put this version in the place of version {}", entrant.team_version);
}

void add_stage(const Database& database, const ContestSpec& contest, const StagePlan& plan,
               std::vector<Grade>& grades, std::set<std::string>& scored_in_milestone) {
  const StageGrader grader(database, contest, plan);
  const Stage& stage = *plan.stage;
  for (Grade& grade : grades) {
    const std::string& bot = grade.team.bot;
    const StageResult& result = grade.stages.emplace_back(grader.result_of(grade));
    if (is_gauntlet(stage)) grade.days_late = result.days_late;
    if (grade.status != Grade::Status::played) continue;
    if (const auto* entrant = grader.entrant_of(bot); entrant != nullptr && !stage.deadline)
      note_replacement(grade, *entrant);
    grade.faults += grader.faults_of(bot);
    const auto against = grader.against_references(bot);
    if (against.empty()) continue;
    // Games for different deadlines may be those of different versions, so they are not added up.
    if (scored_in_milestone.erase(bot) > 0 || stage.deadline) grade.against.clear();
    if (stage.deadline) scored_in_milestone.insert(bot);
    for (const auto& [reference, totals] : against) grade.against[reference] += totals;
  }
}

void add_places(const ContestSpec& contest, const std::map<std::string, Reach>& of_erased,
                std::vector<Grade>& grades) {
  std::map<Grade*, Reach> reaches;
  for (Grade& grade : grades) {
    if (grade.status != Grade::Status::played) continue;
    for (std::size_t index = 0; index < contest.stages.size(); ++index) {
      if (!grade.stages[index].place) continue;
      reaches[&grade] = {static_cast<int>(contest.stages.size() - index),
                         *grade.stages[index].place};
      grade.last_stage = contest.stages[index].name;
    }
    if (!reaches.contains(&grade)) add_reason(grade, "it has not played yet");
  }
  std::vector<Reach> all;
  all.reserve(reaches.size() + of_erased.size());
  for (const auto& [grade, reach] : reaches) all.push_back(reach);
  for (const auto& [bot, reach] : of_erased) all.push_back(reach);
  std::sort(all.begin(), all.end());
  for (const auto& [grade, reach] : reaches)
    grade->place =
        1 + static_cast<int>(std::lower_bound(all.begin(), all.end(), reach) - all.begin());
}

void add_up_marks(const ContestSpec& contest, Grade& grade) {
  if (!contest.has_marks()) return;
  grade.mark = 0;
  for (std::size_t index = 0; index < contest.stages.size(); ++index) {
    const Stage& stage = contest.stages[index];
    const StageResult& result = grade.stages[index];
    if (!result.withheld.empty()) {
      grade.mark.reset();
      add_reason(grade, fmt::format("no mark for {}: {}", stage.name, result.withheld));
    } else if (stage.deadline && result.mark && grade.status == Grade::Status::played) {
      if (!result.version && !stage.top) add_reason(grade, "it had no bot for " + stage.name);
      if (result.days_late > 0 && &stage != &graded_stage(contest))
        add_reason(grade, counted(*result.days_late, "day") + " late for " + stage.name);
    }
    if (grade.mark) grade.mark = to_hundredths(*grade.mark + result.mark.value_or(0));
  }
}

/// An upload in the queue is not yet among the team's attempts, which alone gave it its reason.
void note_unchecked_uploads(const Database& database, Grade& grade) {
  if (grade.status == Grade::Status::disqualified ||
      std::ranges::all_of(uploads_of(database, grade.team.id),
                          [](const StoredUpload& upload) { return upload.state == "done"; }))
    return;
  if (grade.team.attempts.empty()) grade.reason.clear();
  add_reason(grade, "an upload has not been checked yet; `congkak run` or the host checks it");
}

}  // namespace

bool beats(const Totals& against_reference) { return against_reference.score() > 0.5; }

std::string_view to_string(Grade::Status status) {
  constexpr std::array<std::string_view, 5> kNames{"played", "late", "refused", "missing",
                                                   "disqualified"};
  return kNames[static_cast<std::size_t>(status)];
}

Grades grade_contest(const Database& database, const ContestSpec& contest) {
  Grades grades;
  const auto disqualifications = standing_rulings(database, contest.name, "disqualify");
  for (const Team& team : load_teams(database, contest)) {
    Grade& grade = grades.of_teams.emplace_back(grade_of_uploads(contest, team));
    for (const StoredRuling& ruling : disqualifications) {
      if (ruling.bot != team.bot) continue;
      grade.status = Grade::Status::disqualified;
      grade.reason = ruling.note;
    }
  }
  std::set<std::string> scored_in_milestone;
  // An erased team gets no grade, but nobody moves up into its place.
  std::map<std::string, Reach> of_erased;
  const std::vector<StoredTeam> stored = stored_teams(database, contest.name);
  int stages_left = static_cast<int>(contest.stages.size());
  for (const StagePlan& plan : plan_stages(database, contest)) {
    add_stage(database, contest, plan, grades.of_teams, scored_in_milestone);
    for (const Place& place : plan.has_erased_team ? plan.places : std::vector<Place>()) {
      const auto team = std::ranges::find(stored, place.version.name, &StoredTeam::bot);
      if (team != stored.end() && team->is_erased &&
          std::ranges::count(disqualifications, team->bot, &StoredRuling::bot) == 0)
        of_erased[team->bot] = {stages_left, place.place};
    }
    --stages_left;
    const std::string& name = plan.tournament.name;
    if (plan.state != StagePlan::State::finished) {
      grades.warnings.push_back(
          fmt::format("{} is {}: {}", name, to_string(plan.state), plan.reason));
    } else if (!plan.awaited.empty()) {
      grades.warnings.push_back(name + " is finished for the other teams, but " + plan.reason);
    } else if (plan.is_early && plan.stage->has_marks()) {
      grades.warnings.push_back(name + " was played before its deadline, so its marks may change");
    }
  }
  add_places(contest, of_erased, grades.of_teams);
  // Leaving a team out would give it 0, and move the others' places.
  const bool is_in_doubt = contest.has_marks() && may_have_renamed_team(database, contest);
  for (Grade& grade : grades.of_teams) {
    note_unchecked_uploads(database, grade);
    add_up_marks(contest, grade);
    if (!is_in_doubt) continue;
    grade.mark.reset();
    for (StageResult& result : grade.stages) result.mark.reset();
    add_reason(grade, "no mark while a team that has sent work is missing from the roster");
  }
  if (const auto warning = strays_warning(database, contest)) grades.warnings.push_back(*warning);
  return grades;
}

}  // namespace congkak::arena
