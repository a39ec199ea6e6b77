#include "arena/tournament/openings.hpp"

#include "arena/common/errors.hpp"
#include "arena/common/hash.hpp"
#include "engine/rules/random.hpp"
#include "engine/rules/random_opening.hpp"
#include "engine/search/balanced.hpp"

namespace congkak::arena {

/// A cache of balanced openings. The first thread that needs one searches for it.
struct Openings::Balanced {
  Balanced(const Rules& rules, int steps, std::uint64_t seed) : sequence(rules, steps, seed) {}

  std::mutex mutex;
  search::BalancedOpenings sequence;
};

Openings::Openings(const RunSpec& spec)
    : rules_(spec.conditions.rules),
      spec_(spec.conditions.openings),
      seed_(spec.conditions.seed.value()),
      pairs_a_round_(static_cast<std::uint64_t>(spec.format.games_or_default() / 2)) {
  if (spec_.kind == OpeningSpec::Kind::file && spec_.lines.empty()) {
    throw InputError("openings: the file holds no opening; write one line of steps for each");
  }
  // Shuffle the lines, so that a short match gets a fair sample even of a sorted file.
  Random random(hash_fields({"opening order", seed_}));
  for (int i = 1; i < std::ssize(spec_.lines); ++i) {
    std::swap(spec_.lines[i], spec_.lines[random.below(i + 1)]);
  }
}

StepLine Openings::for_game(const GameKey& key, const std::string& owner) const {
  if (spec_.kind == OpeningSpec::Kind::start) return {};
  const auto pair = static_cast<std::uint64_t>(key.number / 2);
  const std::string round = std::to_string(key.round);
  const std::string seed = owner.empty() ? seed_ : seed_ + '\n' + round + '\n' + owner;
  if (spec_.kind == OpeningSpec::Kind::balanced) {
    // Without an owner, all rounds have one seed, and each takes the next part of its sequence.
    const auto first = owner.empty() ? static_cast<std::uint64_t>(key.round) * pairs_a_round_ : 0;
    return {"", balanced_opening(seed, first + pair)};
  }
  if (spec_.kind == OpeningSpec::Kind::file) {
    const std::uint64_t lines = spec_.lines.size();
    return spec_.lines[(hash_fields({"first line", seed, round}) % lines + pair) % lines];
  }
  return {"", random_opening(rules_, spec_.steps,
                             hash_fields({"opening", seed, round, std::to_string(pair)}))};
}

std::vector<Step> Openings::balanced_opening(const std::string& seed, std::uint64_t index) const {
  // A sequence that was dropped to save memory is found again if it is needed.
  constexpr std::size_t kMostSequences = 2048;
  std::unique_lock all(mutex_);
  if (balanced_.size() > kMostSequences) balanced_.clear();
  std::shared_ptr<Balanced>& known = balanced_[seed];
  if (!known)
    known = std::make_shared<Balanced>(rules_, spec_.steps, hash_fields({"balanced", seed}));
  const std::shared_ptr<Balanced> balanced = known;
  all.unlock();
  const std::scoped_lock one(balanced->mutex);
  return balanced->sequence.at(index);
}

}  // namespace congkak::arena
