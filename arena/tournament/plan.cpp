#include "arena/tournament/plan.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "arena/base/build.hpp"
#include "arena/base/hash.hpp"
#include "arena/base/place.hpp"
#include "arena/base/words.hpp"
#include "arena/schedule/openings.hpp"
#include "arena/schedule/sharded.hpp"
#include "arena/standings/field.hpp"
#include "arena/table/cores.hpp"
#include "arena/tournament/changes.hpp"
#include "arena/tournament/descriptors.hpp"

namespace congkak::arena {
namespace {

bool has_submission(const std::vector<Entrant>& roster) {
  return std::ranges::any_of(roster,
                             [](const Entrant& one) { return one.entry.version.submitted(); });
}

void check_field(const TournamentSpec& spec, const std::vector<Entrant>& roster) {
  const std::string place = spec.bots.front().place;
  const auto playing =
      std::ranges::count_if(roster, [](const Entrant& one) { return one.entry.rated(); });
  if (playing < 2 || playing > kMostBots) {
    throw InputError(fmt::format("{}: a tournament needs 2 to {} bots that can play, but has {}",
                                 place, kMostBots, playing));
  }
  if (spec.format == Format::gauntlet && roster.front().entry.disqualified) {
    throw InputError(place +
                     ": the gauntlet's first bot is disqualified, so nothing is left to play");
  }
  const auto is_anchor = [&](const Entrant& one) {
    return one.entry.version.name == spec.anchor->bot;
  };
  if (spec.anchor && std::ranges::none_of(roster, is_anchor)) {
    throw InputError(fmt::format("{}: the anchor {} is not one of the bots", spec.config_path,
                                 in_quotes(spec.anchor->bot)));
  }
}

void count_plan_games(Plan& plan, const Database* results) {
  std::vector<Entry> entries;
  entries.reserve(plan.roster.size());
  for (const Entrant& entrant : plan.roster) entries.push_back(entrant.entry);
  const Field field(plan.spec.format, entries);
  plan.planned = make_own_share(plan.spec, field.names)->planned();
  if (plan.so_far) plan.stored = count_stored(*results, plan.so_far->id, plan.spec, field);
}

void fit_to_machine(Plan& plan) {
  const int cores = usable_core_count();
  plan.concurrency = plan.spec.concurrency.value_or(cores);
  if (plan.planned && *plan.planned < plan.concurrency) {
    plan.concurrency = std::max(1, static_cast<int>(*plan.planned));
  }
  if (plan.concurrency > cores) {
    plan.warnings.push_back(
        fmt::format("{} games at once on {}: bots that think will take time from each other",
                    plan.concurrency, counted(cores, "core")));
  }
  plan.processes_per_table =
      reserve_descriptors(plan.concurrency, static_cast<int>(plan.roster.size()));
}

}  // namespace

Planner::Planner(const TournamentSpec& spec, std::string database_path)
    : spec_(spec), database_path_(std::move(database_path)), roster_maker_(spec, database_path_) {}

Plan Planner::plan(const Database* submissions, const Database* results) {
  Plan plan{.spec = spec_};
  if (results != nullptr) plan.so_far = find_tournament(*results, spec_.name);
  plan.roster = roster_maker_.make(submissions, plan.so_far ? &*plan.so_far : nullptr);
  if (plan.so_far) refuse_changes(spec_, plan.roster, *plan.so_far);
  check_field(spec_, plan.roster);

  if (spec_.shard && !spec_.seed && !plan.so_far) {
    throw InputError(fmt::format("--shard: all shards need the same seed; add `seed: {}` to {}",
                                 random_seed(), spec_.config_path));
  }
  if (!spec_.seed) plan.spec.seed = plan.so_far ? plan.so_far->spec.seed : random_seed();
  constexpr std::size_t kSafeSeedLength = 20;
  if (plan.spec.seed->size() < kSafeSeedLength && has_submission(plan.roster)) {
    plan.warnings.emplace_back(
        "the seed is short, and whoever guesses it can predict the bots' blind choices; leave it "
        "out to get a random one, or use 20 characters or more");
  }
  [[maybe_unused]] const Openings can_be_made(plan.spec);
  admit_bots(plan, submissions);
  count_plan_games(plan, results);
  fit_to_machine(plan);
  return plan;
}

void Planner::admit_bots(Plan& plan, const Database* submissions) const {
  plan.freeze = spec_.freeze.value_or(has_submission(plan.roster));
  std::vector<std::string> secrets = arena_files(spec_, database_path_);
  if (submissions != nullptr) {
    for (auto& file : arena_files(spec_, submissions->path())) secrets.push_back(std::move(file));
  }
  const Sandbox sandbox(spec_.sandbox, plan.freeze, secrets);
  plan.protections = sandbox.protections();
  for (auto& warning : sandbox.warnings()) plan.warnings.push_back(std::move(warning));
  for (const Entrant& entrant : plan.roster) {
    if (!entrant.located) continue;
    plan.launches[entrant.entry.version.name] =
        at_place(entrant.place, [&] { return sandbox.admit(*entrant.located, entrant.limits); });
  }
}

StoredTournament store_plan(const Database& database, const Plan& plan) {
  std::string protections;
  for (const auto& name : plan.protections) protections += (protections.empty() ? "" : ",") + name;
  if (plan.so_far) protections = joined_protections(plan.so_far->protections, protections);

  Transaction transaction(database);
  const std::int64_t id =
      store_tournament(database, plan.spec, {std::string(build_version()), protections});
  std::map<std::string, std::int64_t> playing;
  for (const Entrant& entrant : plan.roster) {
    Entry entry = entrant.entry;
    entry.version = store_version(database, entry.version);
    playing[entry.version.name] = entry.version.id;
    store_entry(database, id, entry);
  }
  for (Entry entry : plan.so_far ? plan.so_far->entries : std::vector<Entry>{}) {
    const auto now = playing.find(entry.version.name);
    if (entry.replaced || (now != playing.end() && now->second == entry.version.id)) continue;
    (now == playing.end() ? entry.removed : entry.replaced) = true;
    store_entry(database, id, entry);
  }
  transaction.commit();
  return load_tournament(database, id);
}

}  // namespace congkak::arena
