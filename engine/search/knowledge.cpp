#include "engine/search/knowledge.hpp"

namespace congkak::search {
namespace {

/// The size of a map entry, including its pointers and the allocator's overhead.
constexpr std::size_t kBytesPerOpening = 112;

struct Canonical {
  State state;
  bool negated = false;
};

Canonical canonical(const State& state) {
  if (state.turn == Turn::south) return {state};
  const State mirror = mirrored(state);
  if (state.turn == Turn::north) return {mirror};
  return mirror.cells < state.cells ? Canonical{mirror, true} : Canonical{state};
}

}  // namespace

Knowledge::Knowledge(std::size_t bytes)
    : turns_(bytes - bytes / 8), spare_bytes_(bytes / 8), endgames_(spare_bytes_ / 4 * 3) {}

Bounds Knowledge::find(const State& state, Goal goal) const {
  const auto [key, negated] = canonical(state);
  const std::scoped_lock lock(mutex_);
  const Openings& openings = openings_[static_cast<std::size_t>(goal)];
  const auto found = openings.find(key);
  if (found == openings.end()) return {};
  return negated ? -found->second : found->second;
}

void Knowledge::add(const State& state, Goal goal, const Bounds& bounds) {
  const auto [key, negated] = canonical(state);
  const std::scoped_lock lock(mutex_);
  const std::size_t most_openings = (spare_bytes_ - endgames_.bytes_used()) / kBytesPerOpening;
  if (openings_[0].size() + openings_[1].size() >= most_openings) openings_ = {};
  Bounds& known = openings_[static_cast<std::size_t>(goal)][key];
  known = known & (negated ? -bounds : bounds);
}

void Knowledge::clear() {
  turns_.clear();
  endgames_.clear();
  openings_ = {};
}

}  // namespace congkak::search
