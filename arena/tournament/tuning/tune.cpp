#include "arena/tournament/tuning/tune.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/moment.hpp"
#include "arena/common/words.hpp"
#include "arena/tournament/changes.hpp"
#include "arena/tournament/driver.hpp"
#include "arena/tournament/run.hpp"
#include "arena/tournament/tournament_changed.hpp"
#include "arena/tournament/tuning/tune_schedule.hpp"
#include "arena/tournament/tuning/tune_writer.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Every fourth line of an opening file is kept for the test, so that the tune never sees it.
constexpr std::size_t kOpeningsForOneKept = 4;
constexpr std::int64_t kLeastTestGames = 1000;

/// A match of the bot against itself. `first` and `second` are added to its name.
TournamentSpec against_itself(const TuneSpec& spec, const char* first, const char* second) {
  TournamentSpec match{spec, {spec.bot, spec.bot}};
  match.conditions.time = spec.bot.time;
  match.bots[0].name += first;
  match.bots[1].name += second;
  return match;
}

void split_openings(OpeningSpec& openings, bool for_test) {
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

class TuneJob final : public Job {
 public:
  TuneJob(const TuneSpec& spec, const std::string& path, std::stop_token stop)
      : spec_(spec),
        stop_(std::move(stop)),
        match_(against_itself(spec, "+", "-")),  // + sorts first, as a key's first bot must
        submissions_(open_submissions(match_, path)),
        planner_(match_, path, stop_) {
    match_.format.sprt.reset();
    match_.format.games = 2 * spec.pairs;
    if (spec.format.sprt) split_openings(match_.conditions.openings, false);
  }

  Plan plan(const Database* results) override {
    const auto so_far = results != nullptr ? find_tune(*results, match_.name) : std::nullopt;
    if (so_far && !spec_.conditions.seed) match_.conditions.seed = so_far->seed;
    if (!so_far && results != nullptr) require_free_names(*results, match_.name);
    Plan plan = planner_.plan(submissions_.get(), nullptr);
    plan.tune = new_tune(plan);
    if (so_far) {
      refuse_changed(*so_far, *plan.tune);
      plan.tune = *so_far;
      plan.stored = 2 * so_far->now.pairs;
    }
    const OpeningSpec& openings = spec_.conditions.openings;
    if (spec_.format.sprt && openings.steps == 0 && openings.lines.size() < kOpeningsForOneKept) {
      plan.warnings.emplace_back(
          "with these openings the test has none that the tune did not play; `openings: {random: "
          "6}` has");
    }
    return plan;
  }

  std::shared_ptr<const Segment> begin(const Database& results) override {
    Plan made = plan(&results);
    StoredTune& tune = made.tune.value();
    if (tune.id == 0) {
      Transaction transaction(results);
      tune.id = store_tune(results, tune);
      transaction.commit();
    }
    if (const auto problem = audit_tune(results, tune)) {
      throw Failure(
          fmt::format("the tune {} in {} is damaged: {}; delete it, or give it another name",
                      in_quotes(tune.name), results.path(), *problem));
    }
    if (!tune.finished.empty()) return nullptr;
    planner_.try_submissions(made);

    const std::vector<TunePair> stored = load_tune_pairs(results, tune);
    Spsa spsa(tune.parameters, tune.planned, tune.seed);
    for (const TunePair& pair : stored) spsa.update(pair);
    const Scoring scoring = match_.conditions.scoring;
    writer_.emplace(results, tune, spsa, scoring);
    return std::make_shared<Segment>(
        Segment{.plan = made,
                .bots = {match_.format, {made.entries[0].entry, made.entries[1].entry}},
                .schedule = std::make_unique<TuneSchedule>(tune, stored, spsa, scoring)});
  }

  NextStep store(const Database& /*results*/, const Segment& /*segment*/,
                 const FinishedGames& finished) override {
    writer_->store(finished.games);
    return NextStep::play_on;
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
  std::stop_token stop_;
  TournamentSpec match_;
  std::unique_ptr<Database> submissions_;
  Planner planner_;
  std::optional<TuneWriter> writer_;
};

}  // namespace

Plan plan_tune(const TuneSpec& spec, const std::string& database_path) {
  return TuneJob(spec, database_path, {}).plan(Database::open_to_read(database_path).get());
}

TuneResult run_tune(const TuneSpec& spec, const std::string& database_path,
                    const std::stop_token& stop, RunObserver& observer, Pool* pool) {
  TuneJob job(spec, database_path, stop);
  Run run = drive(job, database_path, pool, stop, observer);
  StoredTune tune = require_tune(*run.database, spec.name);
  return {std::move(run.database), std::move(tune), run.played};
}

std::optional<TournamentSpec> test_of_tuned_values(const TuneSpec& spec, const StoredTune& tune) {
  const Spsa unplayed(tune.parameters, tune.planned, tune.seed);
  const std::array sides{options_for(tune.parameters, tune.now.values),
                         options_for(tune.parameters, unplayed.point().values)};
  if (!spec.format.sprt || sides[0] == sides[1]) return std::nullopt;
  TournamentSpec test = against_itself(spec, " tuned", " start");
  test.name = test_name_of(tune.name);
  test.purpose = {.role = Role::test, .tune = tune.id};
  test.conditions.seed = test_name_of(tune.seed);
  test.format.games = test.format.games.value_or(
      std::clamp(2 * tune.planned, kLeastTestGames, kMostGamesPerPairing));
  split_openings(test.conditions.openings, true);
  for (std::size_t side = 0; side < sides.size(); ++side)
    test.bots[side].program.options.insert(sides[side].begin(), sides[side].end());
  return test;
}

}  // namespace congkak::arena
