#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/search/plan.hpp"

namespace congkak::search {

/// An opening book: proved plans, for Goal::win, at the early choices that take longest to prove.
class Book {
 public:
  struct Entry {
    std::vector<Step> steps;
    Seat seat = Seat::south;
    Plan plan;
  };

  /// `rules` must have one round.
  explicit Book(const Rules& rules = {}) : rules_(rules) {}
  /// Reads what `text` wrote. Throws ParseError naming the line.
  static Book parse(std::string_view text);
  std::string text() const;

  /// An entry also serves the other seat in the mirrored game.
  const Plan* find(const State& state, Seat seat) const;
  void add(const Entry& entry);

  const Rules& rules() const { return rules_; }
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  Rules rules_;
  std::vector<Entry> entries_;
  std::unordered_map<State, std::size_t, StateHash> index_;
};

struct BookOptions {
  int steps = 5;  ///< Positions up to this many steps from the start are looked at.
  /// A deeper limit for blind choices and races in which the opponent has not yet lost.
  int opening_steps = 0;
  std::uint64_t min_nodes = 1000;       ///< Cheaper proofs are left out, except at blind choices.
  std::uint64_t max_nodes = 2'000'000;  ///< Costlier positions, and all below, are skipped.
  /// Called with the numbers of positions solved and of entries so far. May throw to cancel.
  std::function<void(std::size_t, std::size_t)> progress;
};

struct MadeBook {
  Book book;
  std::size_t positions = 0;
  std::size_t unproved = 0;
};

/// Follows the book's own choices against every choice of an opponent. The result is the same on
/// every machine.
MadeBook make_book(const Rules& rules, const BookOptions& options);

}  // namespace congkak::search
