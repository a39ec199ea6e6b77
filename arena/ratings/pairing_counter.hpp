#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "arena/common/model/outcome.hpp"
#include "arena/ratings/pairing.hpp"

namespace congkak::arena {

/// The openings of one pairing that are watched for repeats, at about 100 bytes each. Games from
/// any further opening all count.
inline constexpr std::size_t kMostWatchedOpenings = 250'000;

/// Keeps one Pairing up to date, and decides what counts: which pairs are dropped, who takes a
/// pair on seeds, and which games are repeats. The order of the pairs does not matter.
class PairingCounter {
 public:
  PairingCounter(const Pairing& so_far, Scoring scoring,
                 std::size_t most_openings = kMostWatchedOpenings);

  /// The two games of a pair, in either order.
  void add_pair(const Outcome& one, const Outcome& other);
  /// A game whose partner has not been played.
  void add_single(const Outcome& game);

  const Pairing& pairing() const { return pairing_; }
  /// Whether the latest pairs added nothing that counts: at least `patience` of them in a row,
  /// and as many as there were openings.
  bool is_exhausted(std::int64_t patience) const;

 private:
  static constexpr int kAbsent = 3;
  /// Half points from each seat, or kAbsent.
  using Unit = PerSeat<int>;

  enum class Variety : std::uint8_t { no_game, one_game, varied };

  /// The games from one opening. Seats are those of `pairing_.bot`.
  struct OpeningGames {
    std::array<std::array<std::int32_t, 4>, 4> units{};  ///< How often each Unit came up.
    PerSeat<std::uint64_t> fingerprint;
    PerSeat<Variety> variety;

    void note(Seat seat, const Outcome& game);
    Evidence counted(Scoring scoring) const;
  };

  static void add_unit(Evidence& evidence, Unit unit, int times);

  Seat seat_in(const Outcome& game) const;
  void add_to_totals(const Outcome& game);
  int half_points(const Outcome& game) const;
  int half_points_on_seeds(PerSeat<const Outcome*> games) const;
  bool stands_alone(const Outcome& game) const;
  void weigh(PerSeat<const Outcome*> games);
  OpeningGames* watch(std::uint64_t opening);

  Pairing pairing_;
  Scoring scoring_;
  std::size_t most_openings_;
  std::unordered_map<std::uint64_t, OpeningGames> openings_;
  std::int64_t fruitless_pairs_ = 0;
};

}  // namespace congkak::arena
