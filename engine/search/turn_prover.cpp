#include "engine/search/turn_prover.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "engine/search/position.hpp"

namespace congkak::search {
namespace {

/// The most links that one chain expands; those still open are then searched recursively, like
/// ends. The smaller limit applies beyond kManyLinks, to bound the memory of nested chains.
constexpr int kLongChain = 1024;
constexpr int kShortChain = 8;
constexpr std::size_t kManyLinks = 40'000;
/// This many of the best ends are tried before the open links, in the same order by every thread.
constexpr std::ptrdiff_t kEndsTriedFirst = 3;

/// A good end of a turn has taken much, and leaves the opponent few seeds and few choices.
int rank_of_end(const State& state, int gain) {
  int rank = 4 * gain;
  const int first = state.cell_of(state.chooser(), 1);
  for (int cell = first; cell < first + state.rules.holes; ++cell) {
    rank -= state.cells[cell] + (state.cells[cell] > 0 ? 4 : 0);
  }
  return rank;
}

}  // namespace

int TurnProver::takes(const State& state, int target) {
  if (target <= 0) return 0;
  const Seat seat = state.chooser();
  Chain chain{seat, state.home(seat), seeds_in_holes(state), target};
  if (target > chain.seeds) return chain.seeds;
  const ProofTable::Key key = table_.key_of(state);
  const GainBounds known = table_.find(key);
  if (known.least >= target) return known.least;
  if (known.most < target) return known.most;

  const std::uint64_t nodes_before = budget_.nodes();
  const auto first_link = static_cast<int>(links_.size());
  const std::size_t first_end = ends_.size();
  links_.push_back({state, -1});
  explore(chain, first_link);
  if (!chain.succeeded() && !budget_.exhausted()) try_ends(chain, first_end);

  const std::uint64_t nodes = budget_.nodes() - nodes_before;
  const bool refuted = !chain.succeeded() && !budget_.exhausted();
  for (int link = refuted ? -1 : chain.best_link; link >= 0; link = links_[link].parent) {
    const State& on_the_way = links_[link].state;
    const int gain = on_the_way.home(seat) - chain.home;
    table_.add(table_.key_of(on_the_way), {.least = chain.least - gain}, nodes);
  }
  chain.most = std::max(chain.most, chain.least);
  if (refuted) table_.add(key, {.most = chain.most}, nodes);
  links_.erase(links_.begin() + first_link, links_.end());
  ends_.resize(first_end);
  return refuted ? chain.most : chain.least;
}

void TurnProver::explore(Chain& chain, int first_link) {
  chain_salt_ = Random(chain_salt_).next();
  open_.assign(1, {0, first_link});
  int expansions_left = links_.size() < kManyLinks ? kLongChain : kShortChain;
  while (!open_.empty() && !chain.succeeded() && expansions_left-- > 0 && budget_.spend()) {
    std::ranges::pop_heap(open_);
    const int link = open_.back().link;
    open_.pop_back();
    expand(chain, link);
  }
}

void TurnProver::expand(Chain& chain, int link) {
  // Prefetch the table entries of all successors before reading any.
  sower_.play_choices(links_[link].state, successors_);
  std::array<ProofTable::Key, kMaxHoles> keys;
  for (int i = 0; i < successors_.size(); ++i) {
    const State& next = successors_[i];
    chain.raise_lower_bound(next.home(chain.seat) - chain.home, link);
    if (chain.succeeded()) return;
    if (next.over()) continue;
    keys[i] = table_.key_of(next);
    table_.prefetch(keys[i]);
  }
  for (int i = 0; i < successors_.size() && !chain.succeeded(); ++i) {
    if (!successors_[i].over()) classify(chain, link, successors_[i], keys[i]);
  }
}

void TurnProver::classify(Chain& chain, int parent, const State& next, const ProofTable::Key& key) {
  const bool again = next.chooser() == chain.seat;
  const std::uint64_t mark = key.check ^ chain_salt_ ^ static_cast<std::uint64_t>(again);
  if (std::exchange(seen_[key.check % seen_.size()], mark) == mark) return;

  const int gain = next.home(chain.seat) - chain.home;
  const GainBounds known = table_.find(key);
  const int most = std::min(known.most, chain.seeds - gain);
  const GainBounds total = again ? GainBounds{gain + known.least, gain + most}
                                 : GainBounds{chain.seeds - most, chain.seeds - known.least};
  chain.raise_lower_bound(total.least, parent);
  if (total.most < chain.target) {
    chain.most = std::max(chain.most, total.most);
  } else if (!chain.succeeded()) {
    const auto link = static_cast<int>(links_.size());
    links_.push_back({next, parent});
    if (again) {
      open_.push_back({gain, link});
      std::ranges::push_heap(open_);
    } else {
      ends_.push_back({rank_of_end(next, gain), link});
    }
  }
}

void TurnProver::try_ends(Chain& chain, std::size_t first_end) {
  const auto first = static_cast<std::ptrdiff_t>(first_end);
  std::sort(ends_.begin() + first, ends_.end(), std::greater{});
  std::ranges::sort(open_, std::greater{});
  const std::ptrdiff_t others = std::min(first + kEndsTriedFirst, std::ssize(ends_));
  ends_.insert(ends_.begin() + others, open_.begin(), open_.end());
  if (const std::ptrdiff_t count = std::ssize(ends_) - others; order_seed_ != 0 && count > 1) {
    const int start = Random(chain_salt_ + order_seed_).below(static_cast<int>(count));
    std::rotate(ends_.begin() + others, ends_.begin() + others + start, ends_.end());
  }

  for (std::size_t end = first_end; end < ends_.size(); ++end) {
    const Link link = links_[ends_[end].link];
    const int gain = link.state.home(chain.seat) - chain.home;
    const int total = link.state.chooser() == chain.seat
                          ? gain + takes(link.state, chain.target - gain)
                          : chain.seeds - takes(link.state, chain.seeds - chain.target + 1);
    if (budget_.exhausted()) return;
    if (total >= chain.target) {
      chain.raise_lower_bound(total, link.parent);
      return;
    }
    chain.most = std::max(chain.most, total);
  }
}

}  // namespace congkak::search
