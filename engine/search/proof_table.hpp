#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/rules/state.hpp"
#include "engine/search/zeroed_array.hpp"

namespace congkak::search {

/// What is proved of the seeds that the chooser of an ordinary turn will take from the holes.
struct Haul {
  int least = 0;
  int most = 255;
};

/// Remembers hauls, for any number of threads at once and without locks. The homes and the seat are
/// no part of a key, so one entry serves every score and both players. When it is full, the entries
/// that took the fewest nodes to prove give way.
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
  Haul find(const Key& key) const;
  /// Joins `haul` with what is known.
  void add(const Key& key, Haul haul, std::uint64_t nodes);
  /// Takes constant time. No search may be running.
  void clear();
  /// Empties the table by writing to all of it, so that no later search waits for a new page.
  void wipe();

 private:
  /// `lock` is the key's check xor `data`, so a half-written entry matches no key.
  struct Entry {
    std::uint64_t lock;
    std::uint64_t data;
  };
  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };

  ZeroedArray<Bucket> buckets_;
  std::uint32_t era_ = 1;  ///< Entries of another era count as empty.
};

}  // namespace congkak::search
