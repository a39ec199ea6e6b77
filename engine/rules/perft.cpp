#include "engine/rules/perft.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/rules/turn_batch.hpp"

namespace congkak {
namespace {

class SequenceCounter {
 public:
  /// `state` has `depth` steps to go.
  std::uint64_t count(const State& state, int depth) {
    // A shallower tree does not fill a batch.
    constexpr int kLeastBatchDepth = 2;
    if (depth == 0) return 1;
    if (depth >= kLeastBatchDepth && TurnBatch::supports(state)) return count_from(state, depth);
    std::uint64_t total = 0;
    for_each_step(state, [&](Step step) {
      State next = state;
      next.play(step);
      total += count(next, depth - 1);
    });
    return total;
  }

 private:
  std::uint64_t count_from(const State& state, int depth) {
    TurnBatch::Cells cells;
    std::copy_n(state.cells.begin(), cells.size(), cells.begin());
    auto batch = borrow(state);
    batch->add_choices(cells, state.chooser());
    const std::uint64_t total = play_out(*batch, state, depth);
    spare_.push_back(std::move(batch));
    return total;
  }

  /// Plays the turns of `batch`, each the first of `depth` steps, and empties it.
  std::uint64_t play_out(TurnBatch& batch, const State& like, int depth) {
    batch.play();
    auto total = static_cast<std::uint64_t>(batch.size());
    if (depth > 1 && batch.size() > 0) {
      total = 0;
      auto next = borrow(like);
      for (int turn = 0; turn < batch.size(); ++turn) {
        if (!batch.is_ordinary(turn)) {
          total += count(batch.state(turn), depth - 1);
          continue;
        }
        next->add_choices(batch.cells(turn), batch.chooser(turn));
        if (!next->has_room()) total += play_out(*next, like, depth - 1);
      }
      total += play_out(*next, like, depth - 1);
      spare_.push_back(std::move(next));
    }
    batch.reset(like);
    return total;
  }

  std::unique_ptr<TurnBatch> borrow(const State& like) {
    if (spare_.empty()) return std::make_unique<TurnBatch>(like);
    auto batch = std::move(spare_.back());
    spare_.pop_back();
    batch->reset(like);
    return batch;
  }

  std::vector<std::unique_ptr<TurnBatch>> spare_;
};

}  // namespace

std::uint64_t perft(const State& state, int depth) { return SequenceCounter().count(state, depth); }

}  // namespace congkak
