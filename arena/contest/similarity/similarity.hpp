#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/similarity/agreement.hpp"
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
};

struct Similarity {
  std::vector<std::string> bots;  ///< The teams first, then the references and the bundled bots.
  std::vector<Agreement> pairs;   ///< Each has a team as its `first`.
  std::vector<std::string> warnings;
};

/// Asks every bot the same positions, in the sandbox.
Similarity find_similar(const Database& database, const ContestSpec& contest,
                        const SimilarityOptions& options);

/// Writes the text files of each team's entry into a folder of its own. Returns how many teams.
/// Throws InputError unless `folder` is new or empty.
std::size_t export_sources(const Database& database, const ContestSpec& contest,
                           const std::string& folder);

}  // namespace congkak::arena
