#include "engine/rules/turn_batch.hpp"

#include <utility>

namespace congkak {

template <int kBytes>
void TurnBatch<kBytes>::play() {
  // A 16-byte board fits one vector on every target, so AVX2 would gain nothing.
  with_vectors(kBytes == 16 ? SowingMethod::portable : method_, [this] {
    const TurnTable<kBytes> table = table_;
    const auto all = moves();
    if (!table.relays()) {
      for (Move<kBytes>& move : all) table.play_handful(move);
      return;
    }
    std::size_t kept = 0;
    const auto sow = [&](Move<kBytes>& move) {
      relaying_[kept] = &move;
      kept += static_cast<std::size_t>(table.sow(move) > 1);
    };
    for (Move<kBytes>& move : all) sow(move);
    while (kept > 0) {
      for (Move<kBytes>* move : std::span(relaying_.data(), std::exchange(kept, 0))) sow(*move);
    }
    for (Move<kBytes>& move : all) table.land(move);
  });
}

template class TurnBatch<16>;
template class TurnBatch<32>;

}  // namespace congkak
