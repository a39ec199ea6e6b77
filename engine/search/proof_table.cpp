#include "engine/search/proof_table.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <limits>
#include <memory>

#include "engine/rules/random.hpp"

namespace congkak::search {
namespace {

struct Packed {
  std::uint8_t least;
  std::uint8_t most;
  std::uint16_t effort;  ///< The logarithm of the nodes.
  std::uint32_t generation;
};

std::uint64_t load_word(std::uint64_t& word) {
  return std::atomic_ref(word).load(std::memory_order_relaxed);
}

void store_word(std::uint64_t& word, std::uint64_t value) {
  std::atomic_ref(word).store(value, std::memory_order_relaxed);
}

std::uint64_t scrambled(std::uint64_t word) { return Random(word).next(); }

std::uint64_t first_bytes(const std::uint8_t* bytes, int count) {
  std::uint64_t word = 0;
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(&word, bytes, sizeof word);
    return word & (~std::uint64_t{0} >> (64 - 8 * count));
  }
  std::memcpy(&word, bytes, static_cast<std::size_t>(count));
  return word;
}

}  // namespace

ProofTable::ProofTable(std::size_t bytes)
    : buckets_(std::clamp<std::size_t>(bytes / sizeof(Bucket), 1, 0xFFFFFFFF)) {}

ProofTable::Key ProofTable::key_of(const State& state) const {
  const Rules& rules = state.rules;
  const Seat seat = state.chooser();
  const std::uint8_t* mine = &state.cells[state.cell_of(seat, 1)];
  const std::uint8_t* theirs = &state.cells[state.cell_of(opponent(seat), 1)];
  std::uint64_t rest = rules.holes | unsigned{state.burnt[seat]} << 4U |
                       unsigned{state.burnt[opponent(seat)]} << 8U |
                       static_cast<unsigned>(rules.capture) << 12U | unsigned{rules.lap} << 14U |
                       static_cast<unsigned>(rules.end) << 15U | unsigned{!rules.relay} << 17U;
  for (int i = 8; i < rules.holes; ++i) rest = rest << 16U | unsigned{mine[i]} << 8U | theirs[i];
  const int count = std::min<int>(rules.holes, 8);
  const std::uint64_t first = scrambled(first_bytes(mine, count) ^ (rest * 0xD6E8FEB86659FD93));
  const std::uint64_t second = scrambled(first_bytes(theirs, count) + first);
  return {((first ^ std::rotl(second, 32)) >> 32U) * buckets_.size() >> 32U, second};
}

GainBounds ProofTable::find(const Key& key) const {
  for (Entry& entry : buckets_[key.bucket].entries) {
    const std::uint64_t data = load_word(entry.data);
    const auto packed = std::bit_cast<Packed>(data);
    if ((load_word(entry.checksum) ^ data) == key.check && packed.generation == generation_) {
      return {packed.least, packed.most};
    }
  }
  return {};
}

void ProofTable::add(const Key& key, GainBounds bounds, std::uint64_t nodes) {
  int effort = static_cast<int>(std::bit_width(nodes));
  Entry* victim = buckets_[key.bucket].entries.data();
  int least_effort = std::numeric_limits<int>::max();
  for (Entry& entry : buckets_[key.bucket].entries) {
    const std::uint64_t data = load_word(entry.data);
    const auto old = std::bit_cast<Packed>(data);
    if ((load_word(entry.checksum) ^ data) == key.check && old.generation == generation_) {
      bounds = {std::max<int>(bounds.least, old.least), std::min<int>(bounds.most, old.most)};
      effort = std::max<int>(effort, old.effort);
      victim = &entry;
      break;
    }
    const int old_effort = old.generation == generation_ ? old.effort : -1;
    if (old_effort < least_effort) {
      victim = &entry;
      least_effort = old_effort;
    }
  }
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  const auto data = std::bit_cast<std::uint64_t>(
      Packed{byte(bounds.least), byte(bounds.most), byte(effort), generation_});
  store_word(victim->data, data);
  store_word(victim->checksum, key.check ^ data);
}

void ProofTable::clear() {
  if (++generation_ == 0) wipe();
}

void ProofTable::prefer_huge_pages() {
#if defined(MADV_HUGEPAGE)
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  void* start = &buckets_[0];
  std::size_t bytes = buckets_.size() * sizeof(Bucket);
  // A refusal only costs speed.
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
}

void ProofTable::wipe() {
  buckets_.clear();
  generation_ = 1;
}

}  // namespace congkak::search
