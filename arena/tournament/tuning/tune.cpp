#include "arena/tournament/tuning/tune.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/moment.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/words.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/tournament/changes.hpp"
#include "arena/tournament/playing.hpp"
#include "arena/tournament/run.hpp"
#include "arena/tournament/tournament_changed.hpp"
#include "arena/tournament/tuning/tune_schedule.hpp"
#include "arena/tournament/tuning/tune_writer.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// After so many in a row, the bot is taken to be unable to play.
constexpr std::int64_t kMostPairsLostToFaults = 20;
/// One opening in so many of a file is kept for the test.
constexpr std::size_t kOpeningsForOneKept = 4;
constexpr std::int64_t kLeastTestGames = 1000;

/// The settings with the bot twice, under names that end in these.
TournamentSpec against_itself(const TuneSpec& spec, const char* first, const char* second) {
  TournamentSpec match{spec, {spec.bot, spec.bot}};
  match.conditions.time = spec.bot.time;
  match.bots[0].name += first;
  match.bots[1].name += second;
  return match;
}

void share_out_openings(OpeningSpec& openings, bool for_test) {
  if (openings.lines.size() < kOpeningsForOneKept) return;
  std::vector<StepLine> share;
  for (std::size_t i = 0; i < openings.lines.size(); ++i) {
    if (((i + 1) % kOpeningsForOneKept == 0) == for_test)
      share.push_back(std::move(openings.lines[i]));
  }
  openings.lines = std::move(share);
}

void require_free_names(const Database& database, const std::string& tune) {
  for (const std::string& name : {tune, test_name_of(tune)}) {
    if (!find_tournament(database, name)) continue;
    throw InputError(fmt::format("{} has a tournament called {}; give the tune another name",
                                 database.path(), in_quotes(name)));
  }
}

/// Plans a tune, as often as it is asked, and reads the bot's files only once.
class TunePlanner {
 public:
  TunePlanner(const TuneSpec& spec, const std::string& path)
      : spec_(spec),
        match_(against_itself(spec, "+", "-")),  // + sorts first, as a key's first bot must
        submissions_(open_submissions(match_, path)),
        planner_(match_, path) {
    match_.format.sprt.reset();
    match_.format.games = 2 * spec.pairs;
    if (spec.format.sprt) share_out_openings(match_.conditions.openings, false);
  }

  /// `results` may be null.
  TunePlan plan(const Database* results) {
    const auto so_far = results != nullptr ? find_tune(*results, match_.name) : std::nullopt;
    if (so_far && !spec_.conditions.seed) match_.conditions.seed = so_far->seed;
    if (!so_far && results != nullptr) require_free_names(*results, match_.name);
    TunePlan plan{.games = planner_.plan(submissions_.get(), nullptr)};
    plan.tune = new_tune(plan.games);
    if (so_far) {
      refuse_changed(*so_far, plan.tune);
      plan.tune = *so_far;
      plan.games.stored = 2 * so_far->now.pairs;
    }
    const OpeningSpec& openings = spec_.conditions.openings;
    if (spec_.format.sprt && openings.steps == 0 && openings.lines.size() < kOpeningsForOneKept) {
      plan.games.warnings.emplace_back(
          "with these openings the test has none that the tune did not play; `openings: {random: "
          "6}` has");
    }
    return plan;
  }

  void try_submission(const TunePlan& plan, const std::stop_token& stop) {
    planner_.try_submissions(plan.games, stop);
  }

 private:
  StoredTune new_tune(const Plan& games) const {
    const BotVersion& version = games.entries.front().entry.version;
    StoredTune tune{.name = match_.name,
                    .bot = spec_.bot.name,
                    .hash = version.hash,
                    .options = options_text(version.options),
                    .rules = to_string(match_.conditions.rules),
                    .time = to_string(match_.conditions.time),
                    .scoring = std::string(to_string(match_.conditions.scoring)),
                    .openings = to_string(match_.conditions.openings),
                    .adjudicate = std::string(to_string(match_.conditions.adjudicate)),
                    .seed = games.spec.conditions.seed.value(),
                    .planned = spec_.pairs,
                    .parameters = spec_.parameters,
                    .created = utc_text(unix_now())};
    tune.now = Spsa(tune.parameters, tune.planned, tune.seed).point();
    return tune;
  }

  void refuse_changed(const StoredTune& before, const StoredTune& now) const {
    std::string changes = changed_settings(before, now);
    if (changes.empty()) return;
    changes.pop_back();
    throw TournamentChanged(
        fmt::format("{}: the tune {} has begun, and this would mix unlike games:\n{}",
                    match_.config.path, in_quotes(now.name), changes));
  }

  const TuneSpec& spec_;
  TournamentSpec match_;
  std::unique_ptr<Database> submissions_;
  Planner planner_;
};

/// The first few values, for the progress line.
std::string values_in_brief(const StoredTune& tune) {
  constexpr std::size_t kMostShown = 3;
  std::string text;
  for (std::size_t i = 0; i < std::min(kMostShown, tune.parameters.size()); ++i)
    text +=
        fmt::format("{}{}={:.4g}", i > 0 ? " " : "", tune.parameters[i].name, tune.now.values[i]);
  return tune.parameters.size() > kMostShown ? text + " ..." : text;
}

/// Returns the number of games played.
std::int64_t play_pairs(const Database& database, const TunePlan& plan, const std::stop_token& stop,
                        RunObserver& observer) {
  const StoredTune& tune = plan.tune;
  const std::vector<TunePair> stored = load_tune_pairs(database, tune);
  Spsa spsa(tune.parameters, tune.planned, tune.seed);
  for (const TunePair& pair : stored) spsa.update(pair);
  TuneSchedule schedule(tune, stored, spsa, plan.games.spec.conditions.scoring);
  TuneWriter writer(database, tune, spsa, plan.games.spec.conditions.scoring);

  const ActiveEntries sides(plan.games.spec.format,
                            {plan.games.entries[0].entry, plan.games.entries[1].entry});
  GameFactory factory(plan.games, sides,
                      [&](const GameKey& key) { return schedule.options_of(key); });
  const StoredGames none;
  GameQueue queue(schedule, none, plan.games.concurrency, stop);
  RunProgress progress{.stored_before = plan.games.stored, .planned = schedule.planned()};
  play_queue(plan.games, factory, queue, stop, observer, [&](const FinishedGames& finished) {
    writer.store(finished.games);
    progress.played += std::ssize(finished.games);
    progress.faults += std::ranges::count_if(finished.games, ended_in_fault);
    progress.status = values_in_brief(writer.tune());
    if (writer.pairs_lost_to_faults() >= kMostPairsLostToFaults) {
      throw Failure(fmt::format(
          "{} cannot be tuned: it had a fault in every game of {} in a row. The first was {}",
          in_quotes(tune.bot), counted(kMostPairsLostToFaults, "pair"), writer.tune().first_fault));
    }
    if (!finished.last) observer.on_progress(progress);
    return NextStep::play_on;
  });
  return progress.played;
}

}  // namespace

TunePlan plan_tune(const TuneSpec& spec, const std::string& database_path) {
  return TunePlanner(spec, database_path).plan(Database::open_to_read(database_path).get());
}

TuneResult run_tune(const TuneSpec& spec, const std::string& database_path,
                    const std::stop_token& stop, RunObserver& observer) {
  TunePlanner planner(spec, database_path);
  planner.plan(Database::open_to_read(database_path).get());
  throw_if_stopped(stop);

  TuneResult result{.database = Database::open_to_write(database_path)};
  const Database& database = *result.database;
  const RunLock lock(database_path, spec.name);
  // Planned again, now that no other run can change the tune.
  TunePlan plan = planner.plan(&database);
  if (plan.tune.id == 0) {
    Transaction transaction(database);
    plan.tune.id = store_tune(database, plan.tune);
    transaction.commit();
  }
  if (const auto problem = audit_tune(database, plan.tune)) {
    throw Failure(
        fmt::format("the tune {} in {} is damaged: {}; delete it, or give it another name",
                    in_quotes(plan.tune.name), database_path, *problem));
  }
  if (plan.tune.finished.empty()) {
    planner.try_submission(plan, stop);
    observer.on_tune_start(plan.games);
    for (const auto& warning : plan.games.warnings) observer.on_warning(warning);
    result.played = play_pairs(database, plan, stop, observer);
  }
  result.tune = require_tune(database, plan.tune.name);
  return result;
}

std::optional<TournamentSpec> test_of(const TuneSpec& spec, const StoredTune& tune) {
  const Spsa unplayed(tune.parameters, tune.planned, tune.seed);
  const std::array sides{options_for(tune.parameters, tune.now.values),
                         options_for(tune.parameters, unplayed.point().values)};
  if (!spec.format.sprt || sides[0] == sides[1]) return std::nullopt;
  TournamentSpec test = against_itself(spec, " tuned", " start");
  test.name = test_name_of(tune.name);
  test.conditions.seed = test_name_of(tune.seed);
  test.format.games = test.format.games.value_or(
      std::clamp(2 * tune.planned, kLeastTestGames, kMostGamesPerPairing));
  share_out_openings(test.conditions.openings, true);
  for (std::size_t side = 0; side < sides.size(); ++side)
    test.bots[side].program.options.insert(sides[side].begin(), sides[side].end());
  return test;
}

}  // namespace congkak::arena
