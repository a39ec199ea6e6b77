#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/similarity/agreement.hpp"
#include "arena/store/hosting/comparisons.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// The version of each team that counts, or else its latest: a late or disqualified entry may be
/// the source of a copy.
std::vector<BotVersion> versions_to_compare(const Database& database, const ContestSpec& contest);

struct SimilarityOptions {
  int positions = 200;
  std::int64_t move_ms = 20;  ///< What the bots are told. They may take as long as in the contest.
  std::function<void(std::size_t done, std::size_t bots)> progress;
  std::stop_token stop;
  /// For all of one bot's answers. It is compared on the positions that it has finished by then.
  std::chrono::seconds most_time = std::chrono::hours(24);
  /// Runs each short piece of the work, so that a caller can share one core with other work.
  std::function<void(const std::function<void()>&)> take_turn = [](const auto& work) { work(); };
};

struct Similarity {
  std::vector<std::string> bots;  ///< The teams first, then the references and the bundled bots.
  std::vector<Agreement> pairs;   ///< Each has a team as its `first`.
  std::vector<std::string> warnings;
};

/// Asks every bot the same positions, in the sandbox.
Similarity find_similar(const Database& database, const ContestSpec& contest,
                        const SimilarityOptions& options);

/// Compares one version at a time with the bundled bots, as find_similar() does. The positions and
/// the bundled bots' answers are kept for as long as the rules stay the same.
class BundledBots {
 public:
  explicit BundledBots(SimilarityOptions options) : options_(std::move(options)) {}

  Likeness most_like(const Database& database, const ContestSpec& contest,
                     const BotVersion& version);

 private:
  SimilarityOptions options_;
  std::optional<Rules> rules_;
  std::vector<Probe> probes_;
  std::map<std::string, ProbeAnswers> answers_;  ///< By the bundled bot's name.
};

/// Writes the text files of each team's entry into a folder of its own. Returns how many teams.
/// Throws InputError unless `folder` is new or empty.
std::size_t export_sources(const Database& database, const ContestSpec& contest,
                           const std::string& folder);

}  // namespace congkak::arena
