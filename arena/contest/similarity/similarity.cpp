#include "arena/contest/similarity/similarity.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/private_files.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/intake/stale_files.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/games/asker.hpp"
#include "arena/games/cores.hpp"
#include "arena/tournament/run.hpp"
#include "engine/rules/random.hpp"
#include "engine/search/solver.hpp"

namespace congkak::arena {

namespace {

/// For bots that count nodes, so that they answer alike on a busy machine.
constexpr std::uint64_t kNodesToAsk = 1000;
constexpr int kMostFaults = 10;

/// Gives nothing unless each hole's value by seeds can be proved, and some hole is a mistake.
std::optional<Probe> probe_at(const State& state, search::Knowledge& knowledge) {
  const Seat seat = state.chooser();
  search::Budget budget({.nodes = 60'000});
  search::Solver solver(knowledge, Goal::seeds, budget);
  double most = -HUGE_VAL;
  unsigned best = 0;
  for (const int hole : state.legal(seat)) {
    State next = state;
    next.play(Step::choice(seat, hole));
    const search::Bounds value = solver.value(next, seat);
    if (!value.exact()) return std::nullopt;
    if (value.lower > most + 0.5) best = 0;
    most = std::max(most, value.lower);
    if (value.lower > most - 0.5) best |= 1U << hole;
  }
  if (HoleSet(best) == state.legal(seat)) return std::nullopt;
  return Probe{state, HoleSet(best)};
}

/// From each of some random games, the earliest turn that has three holes to choose from and can be
/// proved. Throws InputError if there is none.
std::vector<Probe> make_probes(Rules rules, const SimilarityOptions& options) {
  rules.rounds = 1;
  const int count = options.positions;
  constexpr int kMostSeedsInPlay = 30;
  search::Knowledge knowledge(std::size_t{32} << 20);
  Random random(1);
  std::vector<Probe> probes;
  for (int games = 0; std::ssize(probes) < count && games < 20 * count; ++games) {
    throw_if_stopped(options.stop);
    for (State state(rules); !state.over(); state.play(random.step(state))) {
      const int in_play = state.seeds_in_row(Seat::south) + state.seeds_in_row(Seat::north);
      if (state.phase() != Phase::turn || in_play > kMostSeedsInPlay ||
          state.legal(state.chooser()).size() < std::min<int>(3, rules.holes))
        continue;
      std::optional<Probe> probe;
      options.take_turn([&] { probe = probe_at(state, knowledge); });
      if (probe) {
        probes.push_back(*probe);
        break;
      }
    }
  }
  if (probes.empty())
    throw InputError("these rules give no position in which bots could be told apart");
  return probes;
}

ProbeAnswers ask_all(const Plan& plan, const PlannedEntry& bot, std::span<const Probe> probes,
                     const SimilarityOptions& options) {
  const TimeControl& time = bot.time;
  const auto end = std::chrono::steady_clock::now() + options.most_time;
  Asker asker(plan.launches.at(bot.entry.version.name), time, /*freeze=*/true, options.stop);
  const std::chrono::milliseconds allowance(
      std::max(time.on_clock() ? time.clock_ms : time.move_ms, options.move_ms) + 1000);
  ProbeAnswers answers(probes.size());
  int faults = 0;
  // A pass for each seed, so that a bot's memory of a position is not fresh.
  for (int ask = 0; ask < kAsksPerPosition; ++ask) {
    for (std::size_t at = 0; at < probes.size() && faults < kMostFaults; ++at) {
      if (std::chrono::steady_clock::now() > end) return answers;
      const State& state = probes[at].state;
      options.take_turn([&] {
        const Reply reply = asker.ask(
            {state.chooser(), state.rules, Goal::seeds,
             static_cast<std::uint32_t>(at) * kAsksPerPosition + static_cast<std::uint32_t>(ask)},
            {.seat = state.chooser(), .state = state, .ms = options.move_ms, .nodes = kNodesToAsk},
            allowance);
        const auto* answer = std::get_if<Answer>(&reply);
        answers[at][ask] = answer != nullptr ? answer->hole : 0;
        faults += answer == nullptr;
      });
    }
  }
  return answers;
}

bool has_answered_to_the_end(const ProbeAnswers& answers) { return answers.back().back() != 0; }

/// The teams first, then the references, then the bundled bots.
TournamentSpec all_to_ask(const ContestSpec& contest, const std::vector<BotVersion>& teams,
                          const std::vector<BotSpec>& references) {
  TournamentSpec spec = contest.ladder.tournament;
  spec.name = contest.name + "/similar";
  spec.format = {};
  spec.purpose = {};  // The plan of a ladder does not say how to start its teams' bots.
  spec.anchor.reset();
  spec.bots.clear();
  for (const BotVersion& version : teams)
    spec.bots.push_back(team_bot(contest.ladder, version.name, version.number));
  spec.bots.insert(spec.bots.end(), references.begin(), references.end());
  for (const std::string name :
       {"congkak-bot-greedy", "congkak-bot-alphabeta", "congkak-bot-mcts", "congkak-bot-solver"}) {
    if (std::ranges::count(spec.bots, name, &BotSpec::name) > 0) continue;
    spec.bots.push_back({.name = name,
                         .program = {.command = {name}, .dir = program_folder()},
                         .time = spec.conditions.time,
                         .place = name});
  }
  return spec;
}

}  // namespace

std::vector<BotVersion> versions_to_compare(const Database& database, const ContestSpec& contest) {
  std::vector<BotVersion> versions;
  for (const Team& team : load_teams(database, contest)) {
    const auto* attempt = team.final_attempt();
    if (std::ranges::any_of(team.attempts, [](const auto& one) { return one.version.has_value(); }))
      versions.push_back(find_submission(
          database, {team.bot, attempt != nullptr ? attempt->version : std::nullopt}));
  }
  if (versions.empty())
    throw InputError(database.path() + " holds no accepted entry; add some with `congkak submit`");
  return versions;
}

Similarity find_similar(const Database& database, const ContestSpec& contest,
                        const SimilarityOptions& options) {
  const std::vector<BotVersion> teams = versions_to_compare(database, contest);
  const TournamentSpec spec =
      all_to_ask(contest, teams, copied_references(database, contest, contest.ladder));
  Planner planner(spec, database.path(), options.stop);
  const Plan plan = planner.plan(&database, nullptr);
  planner.try_submissions(plan);
  const std::vector<Probe> probes = make_probes(spec.conditions.rules, options);

  std::vector<ProbeAnswers> answers(plan.entries.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](bool reports) {
    for (std::size_t bot = next++; bot < answers.size(); bot = next++) {
      if (reports && options.progress) options.progress(bot, answers.size());
      answers[bot] = ask_all(plan, plan.entries[bot], probes, options);
    }
  };
  std::vector<std::future<void>> helpers;
  for (int core = 1; core < usable_core_count(); ++core)
    helpers.push_back(std::async(std::launch::async, work, false));
  work(true);
  for (auto& helper : helpers) helper.get();

  Similarity found{.pairs = compare_answers(probes, answers)};
  std::erase_if(found.pairs,
                [&](const Agreement& pair) { return pair.first >= std::ssize(teams); });
  for (std::size_t bot = 0; bot < answers.size(); ++bot) {
    found.bots.push_back(plan.entries[bot].entry.version.name);
    if (!has_answered_to_the_end(answers[bot]))
      found.warnings.push_back(found.bots.back() +
                               " faulted on some positions, and is compared on the rest");
  }
  return found;
}

Likeness BundledBots::most_like(const Database& database, const ContestSpec& contest,
                                const BotVersion& version) {
  const TournamentSpec spec = all_to_ask(contest, {version}, {});
  Planner planner(spec, database.path(), options_.stop);
  std::optional<Plan> plan;
  options_.take_turn(
      [&] { planner.try_submissions(plan.emplace(planner.plan(&database, nullptr))); });
  if (rules_ != spec.conditions.rules) {
    probes_ = make_probes(spec.conditions.rules, options_);
    answers_.clear();
    rules_ = spec.conditions.rules;
  }
  std::vector<ProbeAnswers> answers{ask_all(*plan, plan->entries.front(), probes_, options_)};
  for (const PlannedEntry& bundled : std::span(plan->entries).subspan(1)) {
    const std::string& name = bundled.entry.version.name;
    if (!answers_.contains(name))
      answers_.emplace(name, ask_all(*plan, bundled, probes_, options_));
    answers.push_back(answers_.at(name));
  }
  // A stop also ends the bots, and what they did not answer then must not be stored.
  throw_if_stopped(options_.stop);
  const std::vector<Agreement> pairs = compare_answers(probes_, answers);
  const Agreement& best = *std::ranges::find(pairs, 0, &Agreement::first);
  return {.bundled = plan->entries[static_cast<std::size_t>(best.second)].entry.version.name,
          .agreement = best.beyond_strength,
          .same = best.same,
          .shared_mistakes = best.shared_mistakes,
          .is_complete = has_answered_to_the_end(answers.front())};
}

std::size_t export_sources(const Database& database, const ContestSpec& contest,
                           const std::string& folder) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw InputError(folder + " is not empty; name a new folder");
  create_private_folder(folder);
  make_private(folder);  // it may have been there, empty
  const std::vector<BotVersion> versions = versions_to_compare(database, contest);
  for (const BotVersion& version : versions) {
    const Bundle sources = sources_in_copy(program_of(database, version).dir);
    for (const auto& [path, file] : sources.files()) {
      if (!file.is_link && file.content.find('\0') == std::string::npos)
        write_file(fs::path(folder) / as_file_name(version.name) / path, file.content);
    }
  }
  return versions.size();
}

}  // namespace congkak::arena
