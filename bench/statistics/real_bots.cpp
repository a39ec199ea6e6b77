// Plays real tournaments among real bots, each under many seeds, and counts the intervals that hold
// a bot's true rating. The truth is what a much longer tournament gives.
#include <algorithm>
#include <array>
#include <csignal>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/config/config.hpp"
#include "arena/tournament/openings.hpp"
#include "arena/tournament/run.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "bench/statistics/simulations.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena::simulation {
namespace {

constexpr int kRealBots = 24;
constexpr int kTeams = 7;
constexpr double kLeastCoverage = 92;
constexpr double kWidestRoundRobinError = 120;

/// True ratings, by the name of the bot.
using Truth = std::map<std::string, double>;

/// It is deleted with all that is in it.
struct Scratch {
  const fs::path path = fs::temp_directory_path() / ("congkak-bench-" + random_seed());

  Scratch() { fs::create_directories(path); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

/// The same 24 alphabetas each time, with the sample contest's openings and scoring.
TournamentSpec real_tournament(const std::string& settings, const std::string& seed) {
  std::string config = fmt::format(
      "name: trial\nseed: {}\nscoring: seeds\nopenings: {{random: 6}}\ntime: {{move_ms: 60000}}\n"
      "sandbox: off\nbatch: 10\n{}\nbots:\n",
      seed, settings);
  Random random(1);
  for (int bot = 0; bot < kRealBots; ++bot) {
    const auto weight = [&](double least, double most) {
      return least + (most - least) * random.fraction();
    };
    const std::array weights{weight(0, 6), weight(-0.5, 0.5), weight(-1, 1), weight(-2, 2)};
    config += fmt::format(
        "  - {{name: b{:02}, command: ['{}'], options: {{depth: 2, tempo: {:.2f}, row: {:.2f}, "
        "mobility: {:.2f}, again: {:.2f}}}}}\n",
        bot, ALPHABETA_PROGRAM, weights[0], weights[1], weights[2], weights[3]);
  }
  return parse_config(config, fs::temp_directory_path() / "trial.yaml");
}

Standings play_real(const TournamentSpec& spec, const std::string& database = "") {
  RunObserver quiet;
  const RunResult result = run_tournament(spec, {database, database}, {}, quiet);
  return standings_of(*result.database, result.tournament);
}

Truth truth_from(const std::string& settings) {
  const Standings standings = play_real(real_tournament(settings, "truth"));
  Truth truth;
  for (int bot = 0; bot < kRealBots; ++bot)
    truth[standings.label(bot)] = standings.ratings.of_bot[bot].elo;
  return truth;
}

/// The intervals of one row of the table.
class Intervals {
 public:
  void add(const Standings& standings, const Truth& truth) {
    const auto add_one = [&](const Entry& entry, double elo, double error) {
      const double miss = elo - truth.at(entry.version.name);
      ++count_;
      held_ += std::abs(miss) <= error;
      errors_ += error;
      squared_misses_ += miss * miss;
    };
    for (std::size_t bot = 0; bot < standings.entries.size(); ++bot) {
      const Rating& rating = standings.ratings.of_bot[bot];
      add_one(standings.entries[bot], rating.elo, rating.error.value());
    }
    for (std::size_t bot = 0; bot < standings.earlier.size(); ++bot) {
      const EarlierRating& rating = standings.ratings.earlier[bot];
      add_one(standings.earlier[bot], rating.elo.value(), rating.error.value());
    }
  }

  /// Returns whether the targets are met.
  bool print(std::string_view name, double widest_error = HUGE_VAL) const {
    const double coverage = 100.0 * held_ / count_;
    const bool met = coverage >= kLeastCoverage && errors_ / count_ <= widest_error;
    fmt::print("{:<32}{:>9.1f}%{:>14.0f}{:>12.0f}  {}\n", name, coverage, errors_ / count_,
               kZ95 * std::sqrt(squared_misses_ / count_), mark(met));
    std::fflush(stdout);
    return met;
  }

 private:
  int count_ = 0;
  int held_ = 0;
  double errors_ = 0;
  double squared_misses_ = 0;
};

Intervals intervals_of(const std::string& settings, const Truth& truth, int seeds,
                       int file_lines = 0) {
  Intervals intervals;
  for (int seed = 0; seed < seeds; ++seed) {
    TournamentSpec spec = real_tournament(settings, fmt::format("seed-{}", seed));
    OpeningSpec file{.kind = OpeningSpec::Kind::file};
    for (int line = 0; line < file_lines; ++line)
      file.lines.push_back(Openings(spec).for_game({.number = std::int64_t{2} * line}));
    if (file_lines > 0) spec.conditions.openings = file;
    intervals.add(play_real(spec), truth);
  }
  return intervals;
}

/// A weak, a middling and a strong bot are the references. The others come and go as seven teams'
/// versions would, the weakest first. At the end the first seven come back under new names, and
/// `agreeing` counts those whose two intervals overlap.
Intervals ladder_intervals(Truth truth, int seeds, int& agreeing) {
  Intervals intervals;
  for (int seed = 0; seed < seeds; ++seed) {
    TournamentSpec spec = real_tournament("", fmt::format("seed-{}", seed));
    spec.format = {.name = "ladder", .settings = {{"games", 100}}};
    std::vector<BotSpec> versions = std::exchange(spec.bots, {});
    std::ranges::sort(versions, {}, [&](const BotSpec& bot) { return truth.at(bot.name); });
    double mean_of_references = 0;
    for (const int rank : {20, 12, 4}) {
      spec.bots.push_back(versions[rank]);
      spec.format.references.push_back(versions[rank].name);
      mean_of_references += truth.at(versions[rank].name) / 3;
      versions.erase(versions.begin() + rank);
    }
    for (auto& [name, elo] : truth) elo += kMeanElo - mean_of_references;
    for (int team = 0; team < kTeams; ++team) {
      BotSpec again = versions[team];
      again.name += "-again";
      truth[again.name] = truth.at(versions[team].name);
      versions.push_back(std::move(again));
    }

    const Scratch scratch;
    std::optional<Standings> standings;
    spec.bots.insert(spec.bots.end(), versions.begin(), versions.begin() + kTeams);
    // Four teams send a new version, then the other three, and so on.
    for (int sent = kTeams; true;) {
      standings = play_real(spec, scratch.path / "ladder.db");
      if (sent == std::ssize(versions)) break;
      do {
        spec.bots[3 + sent % kTeams] = versions[sent];
      } while (++sent % kTeams % 4 != 0);
    }
    intervals.add(*standings, truth);
    for (std::size_t bot = 0; bot < standings->earlier.size(); ++bot) {
      for (int now = 0; now < std::ssize(standings->entries); ++now) {
        if (standings->label(now) != standings->earlier[bot].version.name + "-again") continue;
        const EarlierRating& first = standings->ratings.earlier[bot];
        const Rating& second = standings->ratings.of_bot[now];
        agreeing += std::abs(*first.elo - second.elo) <= *first.error + *second.error;
      }
    }
  }
  return intervals;
}

}  // namespace

bool check_real_bots(int seeds) {
  std::signal(SIGPIPE, SIG_IGN);
  fmt::print(
      "\n95% intervals that hold the true rating of {} alphabetas, under {} seeds (target: at "
      "least\n"
      "{}%, and a mean error of at most {} in the round robin)\n{:<32}{:>10}{:>14}{:>12}\n",
      kRealBots, seeds, kLeastCoverage, kWidestRoundRobinError, "", "held", "stated error",
      "real error");
  const Truth truth = truth_from(fmt::format("games: {}", 8 * seeds));
  bool met = intervals_of("games: 10", truth, seeds).print("round robin", kWidestRoundRobinError);
  met &= intervals_of("games: 10", truth, seeds, 5).print("round robin, file of 5 lines");
  // A gauntlet measures how each bot does against one opponent, so it has a truth of its own.
  met &= intervals_of("format: gauntlet\ngames: 40",
                      truth_from(fmt::format("format: gauntlet\ngames: {}", 40 * seeds)), seeds)
             .print("gauntlet");
  met &= intervals_of("format: swiss\ngames: 10", truth, seeds).print("swiss");
  met &= intervals_of("format: knockout\ngames: 40", truth, seeds).print("knockout");
  met &= intervals_of("format: league\nleague: {precision: 120}", truth, seeds).print("league");
  int agreeing = 0;
  met &= ladder_intervals(truth, seeds, agreeing).print("ladder, all versions");
  const bool agree = 100.0 * agreeing >= kLeastCoverage * kTeams * seeds;
  fmt::print("The same bot, early and late on the ladder: {} of {} intervals overlap  {}\n",
             agreeing, kTeams * seeds, mark(agree));
  return met && agree;
}

}  // namespace congkak::arena::simulation
