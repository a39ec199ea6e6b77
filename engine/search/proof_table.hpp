#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/rules/state.hpp"
#include "engine/search/zeroed_array.hpp"

namespace congkak::search {

/// Proved bounds on how many of the seeds in the holes the chooser of an ordinary turn will take.
struct GainBounds {
  int least = 0;
  int most = 255;
};

/// A lock-free transposition table of GainBounds. A key leaves out the homes and the seat, so one
/// entry serves every score and both players. A full bucket evicts the entry that took the fewest
/// nodes to prove.
class ProofTable {
 public:
  /// Two independent hashes: one finds the bucket, and all 64 bits of the other must match.
  struct Key {
    std::uint64_t bucket = 0;
    std::uint64_t check = 0;
  };

  explicit ProofTable(std::size_t bytes);

  Key key_of(const State& state) const;
  void prefetch(const Key& key) const { __builtin_prefetch(&buckets_[key.bucket]); }
  GainBounds find(const Key& key) const;
  /// Intersects `bounds` with any stored bounds. `nodes` is the cost of the proof.
  void add(const Key& key, GainBounds bounds, std::uint64_t nodes);
  /// Takes constant time. No search may be running.
  void clear();
  /// Empties the table by writing to all of it, so that no later search waits for a new page.
  void wipe();
  /// Asks the system for huge pages. They speed up a search that fills the table, and slow down one
  /// that touches only a little of it.
  void prefer_huge_pages();

 private:
  /// `checksum` is the key's check xor `data`, so a half-written entry matches no key.
  struct Entry {
    std::uint64_t checksum;
    std::uint64_t data;
  };
  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };

  ZeroedArray<Bucket> buckets_;
  std::uint32_t generation_ = 1;  ///< Entries of another generation count as empty.
};

}  // namespace congkak::search
