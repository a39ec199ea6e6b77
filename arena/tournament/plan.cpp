#include "arena/tournament/plan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/build.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/place.hpp"
#include "arena/common/words.hpp"
#include "arena/formats/sharded.hpp"
#include "arena/games/cores.hpp"
#include "arena/machines/descriptors.hpp"
#include "arena/store/renaming.hpp"
#include "arena/store/summaries.hpp"
#include "arena/store/tunes.hpp"
#include "arena/tournament/changes.hpp"
#include "arena/tournament/late_admission.hpp"
#include "arena/tournament/openings.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {
namespace {

bool has_submission(const std::vector<PlannedEntry>& entries) {
  return std::ranges::any_of(entries,
                             [](const PlannedEntry& one) { return one.entry.version.submitted(); });
}

void check_entries(const Plan& plan) {
  const TournamentSpec& spec = plan.spec;
  const auto& entries = plan.entries;
  const std::string place = spec.bots.front().place;
  const auto playing = plan.bots_playing();
  if (playing < 2 || playing > kMostBots) {
    throw InputError(fmt::format("{}: a tournament needs 2 to {} bots that can play, but has {}",
                                 place, with_commas(kMostBots), with_commas(playing)));
  }
  if (format_of(spec.format).plays_references && spec.format.references.empty() &&
      entries.front().entry.disqualified) {
    throw InputError(place +
                     ": the gauntlet's first bot is disqualified, so nothing is left to play");
  }
  const auto is_anchor = [&](const PlannedEntry& one) {
    return one.entry.version.name == spec.anchor->bot;
  };
  if (spec.anchor && std::ranges::none_of(entries, is_anchor)) {
    throw InputError(fmt::format("{}: the anchor {} is not one of the bots", spec.config.path,
                                 in_quotes(spec.anchor->bot)));
  }
}

void count_plan_games(Plan& plan, const Database* results) {
  std::vector<Entry> entries;
  entries.reserve(plan.entries.size());
  for (const PlannedEntry& planned : plan.entries) entries.push_back(planned.entry);
  const ActiveEntries active(plan.spec.format, entries);
  const Lineup lineup{plan.spec.format, active.names, plan.spec.conditions.scoring};
  plan.planned = make_own_share(lineup, plan.spec.run.shard)->planned();
  if (plan.so_far)
    plan.stored =
        count_stored(*results, {plan.so_far->id, active.index()}, lineup, plan.spec.run.shard);
}

void fit_to_machine(Plan& plan) {
  const RunOptions& run = plan.spec.run;
  const int cores = run.usable_cores.value_or(usable_core_count());
  const auto local = std::ranges::find_if(run.machines, &MachineSpec::is_local);
  plan.concurrency =
      local == run.machines.end() ? 1 : local->cores.value_or(run.concurrency.value_or(cores));
  if (plan.planned && *plan.planned < plan.concurrency) {
    plan.concurrency = std::max(1, static_cast<int>(*plan.planned));
  }
  if (plan.concurrency > cores) {
    plan.warnings.push_back(
        fmt::format("{} games at once on {}: bots that think will take time from each other",
                    plan.concurrency, counted(cores, "core")));
  }
  // More bots join a ladder later.
  const int bots =
      plan.spec.purpose.role == Role::ladder ? kMostBots : static_cast<int>(plan.entries.size());
  plan.processes_per_court = reserve_descriptors(plan.concurrency, bots);
}

StoredTournament store_plan(const Database& database, const Plan& plan) {
  std::string protections;
  for (const auto& name : plan.protections) protections += (protections.empty() ? "" : ",") + name;
  if (plan.so_far) protections = joined_protections(plan.so_far->protections, protections);

  const std::int64_t id =
      store_tournament(database, plan.spec, {std::string(build_version()), protections});
  store_entries(database, id, plan.entries,
                plan.so_far ? plan.so_far->entries : std::vector<Entry>{});
  refresh_summaries(database, id);
  return load_tournament(database, id);
}

}  // namespace

void store_entries(const Database& database, std::int64_t tournament,
                   const std::vector<PlannedEntry>& entries, const std::vector<Entry>& before) {
  std::map<std::string, std::int64_t> playing;
  for (const PlannedEntry& planned : entries) {
    Entry entry = planned.entry;
    entry.version = store_version(database, entry.version);
    playing[entry.version.name] = entry.version.id;
    store_entry(database, tournament, entry);
  }
  for (Entry entry : before) {
    const auto now = playing.find(entry.version.name);
    if (entry.replaced || (now != playing.end() && now->second == entry.version.id)) continue;
    (now == playing.end() ? entry.removed : entry.replaced) = true;
    store_entry(database, tournament, entry);
  }
}

std::int64_t Plan::bots_playing() const {
  return std::ranges::count_if(entries, [](const PlannedEntry& one) { return one.entry.rated(); });
}

Planner::Planner(const TournamentSpec& spec, std::string database_path, std::stop_token stop)
    : spec_(spec),
      database_path_(std::move(database_path)),
      stop_(std::move(stop)),
      entry_planner_(spec, database_path_, stop_) {}

Plan Planner::plan(const Database* submissions, const Database* results) {
  Plan plan{.spec = spec_};
  if (results != nullptr) plan.so_far = find_tournament(*results, spec_.name);
  if (results != nullptr && !plan.so_far && find_tune(*results, spec_.name)) {
    throw InputError(fmt::format("{} has a tune called {}; give the tournament another name",
                                 results->path(), in_quotes(spec_.name)));
  }
  plan.entries = entry_planner_.make(submissions, plan.so_far ? &*plan.so_far : nullptr);
  plan.warnings = entry_planner_.warnings();
  if (!spec_.conditions.seed)
    plan.spec.conditions.seed = plan.so_far ? plan.so_far->conditions.seed : random_seed();
  if (plan.so_far) refuse_changes(plan.spec, plan.entries, *plan.so_far);
  check_entries(plan);

  if (spec_.run.shard && !spec_.conditions.seed && !plan.so_far) {
    throw InputError(fmt::format("all shards need the same seed; add `seed: {}` to {}",
                                 random_seed(), spec_.config.path));
  }

  constexpr std::size_t kSafeSeedLength = 20;
  if (plan.spec.conditions.seed->size() < kSafeSeedLength && has_submission(plan.entries)) {
    plan.warnings.emplace_back(
        "the seed is short, and whoever guesses it can predict the bots' blind choices; leave it "
        "out to get a random one, or use 20 characters or more");
  }
  [[maybe_unused]] const Openings checked_openings(plan.spec);
  admit_bots(plan, submissions);
  count_plan_games(plan, results);
  fit_to_machine(plan);
  return plan;
}

void Planner::admit_bots(Plan& plan, const Database* submissions) const {
  plan.freeze = spec_.run.freeze.value_or(has_submission(plan.entries));
  std::vector<std::string> secrets = arena_files(spec_, database_path_);
  if (submissions != nullptr) {
    for (auto& file : arena_files(spec_, submissions->path())) secrets.push_back(std::move(file));
  }
  const Sandbox sandbox(spec_.run.sandbox, plan.freeze, secrets);
  plan.secrets = secrets;
  plan.protections = sandbox.protections();
  for (auto& warning : sandbox.warnings()) plan.warnings.push_back(std::move(warning));
  for (const PlannedEntry& planned : plan.entries) {
    if (!planned.located) continue;
    plan.launches[planned.entry.version.name] =
        at_place(planned.place, [&] { return sandbox.admit(*planned.located, planned.limits); });
  }
}

std::pair<Plan, StoredTournament> Planner::plan_and_store(const Database* submissions,
                                                          const Database& results) {
  while (true) {
    const std::int64_t names = names_stamp(results);
    Plan made = plan(submissions, &results);
    Transaction transaction(results);
    // Storing the entries would bring back a name that has been changed or erased meanwhile.
    if (names != names_stamp(results)) continue;
    // Storing the entries would undo a ruling that was made since they were read.
    if (made.so_far && has_new_ruling(results, *made.so_far)) continue;
    StoredTournament tournament = store_plan(results, made);
    transaction.commit();
    return {std::move(made), std::move(tournament)};
  }
}

void Planner::try_submissions(const Plan& plan) {
  for (const PlannedEntry& planned : plan.entries) {
    const BotVersion& version = planned.entry.version;
    if (!planned.watch || !version.submitted()) continue;
    const std::string& runtime = planned.watch->runtime();
    if (runtime == planned.accepted_runtime || !tried_.insert(planned.watch.get()).second) continue;
    if (const auto problem = start_problem(planned, plan.launches.at(version.name), stop_))
      throw Failure(*problem);
  }
}

}  // namespace congkak::arena
