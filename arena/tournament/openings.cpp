#include "arena/tournament/openings.hpp"

#include <mutex>

#include "arena/common/errors.hpp"
#include "arena/common/hash.hpp"
#include "engine/rules/random.hpp"
#include "engine/search/balanced.hpp"

namespace congkak::arena {
namespace {

/// On a tiny board, games may end in fewer than `steps`. The longest opening that was tried is then
/// used.
std::vector<Step> random_opening(const Rules& rules, int steps, std::uint64_t seed) {
  constexpr int kTries = 32;
  Random random(seed);
  std::vector<Step> longest;
  for (int attempt = 0; attempt < kTries && std::ssize(longest) < steps; ++attempt) {
    State state(rules);
    std::vector<Step> line;
    while (std::ssize(line) < steps) {
      const Step step = random.step(state);
      state.play(step);
      if (state.over()) break;
      line.push_back(step);
    }
    if (line.size() > longest.size()) longest = std::move(line);
  }
  return longest;
}

}  // namespace

/// A cache of balanced openings. The first thread that needs one searches for it.
struct Openings::Balanced {
  Balanced(const Rules& rules, int steps, std::uint64_t seed) : sequence(rules, steps, seed) {}

  std::mutex mutex;
  search::BalancedOpenings sequence;
};

Openings::Openings(const RunSpec& spec)
    : rules_(spec.conditions.rules),
      spec_(spec.conditions.openings),
      seed_(spec.conditions.seed.value()) {
  if (spec_.kind == OpeningSpec::Kind::balanced) {
    balanced_ = std::make_shared<Balanced>(rules_, spec_.steps, hash_fields({"balanced", seed_}));
    pairs_a_round_ = static_cast<std::uint64_t>(spec.format.games_or_default() / 2);
  }
  if (spec_.kind == OpeningSpec::Kind::file && spec_.lines.empty()) {
    throw InputError("openings: the file holds no opening; write one line of steps for each");
  }
  // Shuffle the lines, so that a short match gets a fair sample even of a sorted file.
  Random random(hash_fields({"opening order", seed_}));
  for (int i = 1; i < std::ssize(spec_.lines); ++i) {
    std::swap(spec_.lines[i], spec_.lines[random.below(i + 1)]);
  }
}

StepLine Openings::for_game(const GameKey& key) const {
  if (spec_.kind == OpeningSpec::Kind::start) return {};
  const auto pair = static_cast<std::uint64_t>(key.number / 2);
  if (balanced_) {
    const std::scoped_lock lock(balanced_->mutex);
    return {"",
            balanced_->sequence.at(static_cast<std::uint64_t>(key.round) * pairs_a_round_ + pair)};
  }
  const std::string round = std::to_string(key.round);
  if (spec_.kind == OpeningSpec::Kind::file) {
    const std::uint64_t lines = spec_.lines.size();
    return spec_.lines[(hash_fields({"first line", seed_, round}) % lines + pair) % lines];
  }
  const std::uint64_t seed = hash_fields({"opening", seed_, round, std::to_string(pair)});
  return {"", random_opening(rules_, spec_.steps, seed)};
}

}  // namespace congkak::arena
