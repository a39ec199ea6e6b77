#include "python/binding/values.hpp"

#include <array>
#include <span>
#include <utility>

#include <nanobind/stl/string.h>

namespace congkak::python {
namespace {

// A search asks for the same few tuples at every position, so this file keeps them. Each is made on
// first use, under the GIL, and is never released.

nb::object value_class(const char* name) {
  return nb::module_::import_("congkak._values").attr(name);
}

}  // namespace

Rules to_rules(nb::handle object) {
  const nb::tuple values = to_tuple(object, "Rules", kRuleKeys.size());
  Rules rules;
  for (std::size_t i = 0; i < kRuleKeys.size(); ++i)
    set_rule(rules, kRuleKeys[i], to_text(values[i]));
  return rules;
}

nb::object from_rules(const Rules& rules) {
  static Rules latest;
  static nb::handle latest_object;
  if (latest_object.is_valid() && rules == latest) return nb::borrow(latest_object);

  const auto word = [&](std::string_view key) { return rule_value(rules, key); };
  nb::object made = value_class("Rules")(rules.holes, rules.seeds, word("opening"), word("capture"),
                                         word("lap"), word("end"), rules.rounds, word("relay"));
  latest = rules;
  std::exchange(latest_object, made.inc_ref()).dec_ref();
  return made;
}

Hand to_hand(nb::handle object, const Rules& rules) {
  const nb::tuple items = to_tuple(object, "hand", 3);
  const auto item = [&](int index, const char* what, int most) {
    return static_cast<std::uint8_t>(to_int(items[index], what, 0, most));
  };
  const Hand hand{item(0, "hand.seeds", 255), item(1, "hand.next", 2 * rules.holes + 1),
                  item(2, "hand.lapped", 1) == 1};
  return hand.seeds > 0 ? hand : Hand{};
}

nb::object from_hand(const Hand& hand) {
  if (hand != Hand{}) return value_class("Hand")(hand.seeds, hand.next, hand.lapped);
  static nb::handle empty;
  if (!empty.is_valid()) empty = value_class("Hand")().release();
  return nb::borrow(empty);
}

Seat to_seat(nb::handle object) { return static_cast<Seat>(to_int(object, "a seat", 0, 1)); }

Turn to_turn(nb::handle object) {
  PerSeat<bool> chooses;
  for (const nb::handle seat : nb::tuple(object)) chooses[to_seat(seat)] = true;
  if (chooses.south) return chooses.north ? Turn::both : Turn::south;
  return chooses.north ? Turn::north : Turn::over;
}

nb::object from_turn(Turn turn) {
  static std::array<nb::handle, 4> tuples;
  nb::handle& tuple = tuples[static_cast<std::size_t>(turn)];
  if (!tuple.is_valid()) {
    constexpr std::array kBoth{0, 1};
    const std::size_t count = turn == Turn::both ? 2 : turn == Turn::over ? 0 : 1;
    tuple = from_ints(std::span(kBoth).subspan(turn == Turn::north ? 1 : 0, count)).release();
  }
  return nb::borrow(tuple);
}

Step to_step(nb::handle object) {
  const nb::tuple holes = to_tuple(object, "a step", 2);
  const int south = to_int(holes[0], "south's hole", 0, kMaxHoles);
  const int north = to_int(holes[1], "north's hole", 0, kMaxHoles);
  return Step::blind(south, north);
}

nb::object from_step(Step step) {
  static std::array<std::array<nb::handle, kMaxHoles + 1>, kMaxHoles + 1> tuples;
  const std::array holes{step.hole(Seat::south), step.hole(Seat::north)};
  nb::handle& tuple = tuples[holes[0]][holes[1]];
  if (!tuple.is_valid()) tuple = from_ints(holes).release();
  return nb::borrow(tuple);
}

}  // namespace congkak::python
