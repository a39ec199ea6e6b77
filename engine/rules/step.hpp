#pragma once

#include <bit>
#include <cstdint>

#include "engine/rules/seat.hpp"

namespace congkak {

/// A blind choice, one player's choice, or a pass. Holes count from 1.
class Step {
 public:
  constexpr Step() = default;

  static constexpr Step blind(int south, int north) { return {south, north}; }
  static constexpr Step choice(Seat seat, int hole) {
    return seat == Seat::south ? Step{hole, 0} : Step{0, hole};
  }
  static constexpr Step pass(Seat seat) { return choice(seat, kPass); }

  constexpr bool is_blind() const { return holes_.south * holes_.north != 0; }
  constexpr bool is_pass() const { return (holes_.south | holes_.north) == kPass; }
  /// Who chooses or passes, in a step that is not blind.
  constexpr Seat seat() const { return holes_.south != 0 ? Seat::south : Seat::north; }
  /// The hole that `seat` lifts, or 0.
  constexpr int hole(Seat seat) const { return is_pass() ? 0 : holes_[seat]; }

  bool operator==(const Step&) const = default;

 private:
  static constexpr int kPass = 255;

  constexpr Step(int south, int north)
      : holes_{static_cast<std::uint8_t>(south), static_cast<std::uint8_t>(north)} {}

  PerSeat<std::uint8_t> holes_;
};

/// Some of one row's holes; iterates over their numbers in rising order.
class HoleSet {
 public:
  class Iterator {
   public:
    explicit constexpr Iterator(unsigned bits) : bits_(bits) {}
    constexpr int operator*() const { return std::countr_zero(bits_); }
    constexpr Iterator& operator++() {
      bits_ &= bits_ - 1;
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    unsigned bits_;
  };

  constexpr HoleSet() = default;
  /// Bit N stands for hole N.
  explicit constexpr HoleSet(unsigned bits) : bits_(bits) {}

  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(int hole) const {
    return hole > 0 && hole < 32 && ((bits_ >> hole) & 1U) != 0;
  }
  /// The hole at `position`, which counts from 0 and is below size().
  constexpr int operator[](int position) const {
    Iterator hole = begin();
    while (position-- > 0) ++hole;
    return *hole;
  }
  constexpr Iterator begin() const { return Iterator(bits_); }
  static constexpr Iterator end() { return Iterator(0); }

  bool operator==(const HoleSet&) const = default;

 private:
  unsigned bits_ = 0;
};

}  // namespace congkak
