#include "engine/rules/perft.hpp"

#include <memory>
#include <vector>

#include "engine/rules/turn_batch.hpp"

namespace congkak {
namespace {

template <int kBytes>
class SequenceCounter {
 public:
  /// `state` has `depth` steps to go.
  std::uint64_t count(const State& state, int depth) {
    // A shallower tree does not fill a batch.
    constexpr int kLeastBatchDepth = 2;
    if (depth == 0) return 1;
    if (batched_ && depth >= kLeastBatchDepth && has_turn_table(state)) {
      return count_from(state, depth);
    }
    std::uint64_t total = 0;
    for_each_step(state, [&](Step step) {
      State next = state;
      next.play(step);
      total += count(next, depth - 1);
    });
    return total;
  }

 private:
  using Batch = TurnBatch<kBytes>;

  std::uint64_t count_from(const State& state, int depth) {
    auto batch = borrow(state.rules);
    batch->add_choices(Cells<kBytes>::of(state), state.chooser());
    const std::uint64_t total = play_out(*batch, state, depth);
    spare_.push_back(std::move(batch));
    return total;
  }

  /// Plays the turns of `batch`, each the first of `depth` steps, and empties it.
  std::uint64_t play_out(Batch& batch, const State& like, int depth) {
    batch.play();
    std::uint64_t total = batch.moves().size();
    if (depth > 1 && total > 0) {
      total = 0;
      auto next = borrow(like.rules);
      for (const Move<kBytes>& move : batch.moves()) {
        if (move.choices == 0) {
          State state = like;
          move.store(state);
          total += count(state, depth - 1);
          continue;
        }
        next->add_choices(move.cells, move.chooser);
        if (!next->has_room_for_choices()) total += play_out(*next, like, depth - 1);
      }
      total += play_out(*next, like, depth - 1);
      spare_.push_back(std::move(next));
    }
    batch.resize(0);
    return total;
  }

  std::unique_ptr<Batch> borrow(const Rules& rules) {
    if (spare_.empty()) return std::make_unique<Batch>(rules);
    auto batch = std::move(spare_.back());
    spare_.pop_back();
    return batch;
  }

  bool batched_ = sowing_method() != SowingMethod::one_by_one;
  std::vector<std::unique_ptr<Batch>> spare_;
};

}  // namespace

std::uint64_t perft(const State& state, int depth) {
  return fits_one_vector(state.rules) ? SequenceCounter<16>().count(state, depth)
                                      : SequenceCounter<32>().count(state, depth);
}

}  // namespace congkak
