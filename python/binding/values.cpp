#include "python/binding/values.hpp"

#include <array>
#include <span>

namespace congkak::python {
namespace {

// The objects that this file keeps are made on first use, under the GIL, and never released.

Object value_class(const char* name) {
  const Object module = own(PyImport_ImportModule("congkak._values"));
  return own(PyObject_GetAttrString(module.get(), name));
}

}  // namespace

Rules to_rules(PyObject* object) {
  const Object values = to_tuple(object, "Rules", kRuleKeys.size());
  Rules rules;
  Py_ssize_t index = 0;
  for (const std::string_view key : kRuleKeys) {
    set_rule(rules, key, to_text(PyTuple_GET_ITEM(values.get(), index++)));
  }
  return rules;
}

Object from_rules(const Rules& rules) {
  // An evaluation may read `state.rules` at every leaf.
  static Rules latest;
  static PyObject* latest_object = nullptr;
  if (latest_object != nullptr && rules == latest) return share(latest_object);

  const auto word = [&](std::string_view key) { return rule_value(rules, key); };
  Object made = own(PyObject_CallFunction(
      value_class("Rules").get(), "iissssi", rules.holes, rules.seeds, word("opening").c_str(),
      word("capture").c_str(), word("lap").c_str(), word("end").c_str(), rules.rounds));
  latest = rules;
  Py_XSETREF(latest_object, Py_NewRef(made.get()));
  return made;
}

Hand to_hand(PyObject* object, const Rules& rules) {
  const Object items = to_tuple(object, "hand", 3);
  const auto item = [&](int index, const char* what, int most) {
    return static_cast<std::uint8_t>(to_int(PyTuple_GET_ITEM(items.get(), index), what, 0, most));
  };
  const Hand hand{item(0, "hand.seeds", 255), item(1, "hand.next", 2 * rules.holes + 1),
                  item(2, "hand.lapped", 1) == 1};
  return hand.seeds > 0 ? hand : Hand{};
}

Object from_hand(const Hand& hand) {
  const auto make = [&] {
    return own(PyObject_CallFunction(value_class("Hand").get(), "iiO", hand.seeds, hand.next,
                                     hand.lapped ? Py_True : Py_False));
  };
  if (hand != Hand{}) return make();
  static PyObject* empty = nullptr;
  if (empty == nullptr) empty = make().release();
  return share(empty);
}

Seat to_seat(PyObject* object) { return static_cast<Seat>(to_int(object, "a seat", 0, 1)); }

Turn to_turn(PyObject* object) {
  const Object seats = own(PySequence_Tuple(object));
  PerSeat<bool> chooses;
  for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(seats.get()); ++i) {
    chooses[to_seat(PyTuple_GET_ITEM(seats.get(), i))] = true;
  }
  if (chooses.south) return chooses.north ? Turn::both : Turn::south;
  return chooses.north ? Turn::north : Turn::over;
}

Object from_turn(Turn turn) {
  static std::array<PyObject*, 4> tuples{};
  PyObject*& tuple = tuples[static_cast<std::size_t>(turn)];
  if (tuple == nullptr) {
    constexpr std::array kBoth{0, 1};
    const std::size_t count = turn == Turn::both ? 2 : turn == Turn::over ? 0 : 1;
    tuple = from_ints(std::span(kBoth).subspan(turn == Turn::north ? 1 : 0, count)).release();
  }
  return share(tuple);
}

Step to_step(PyObject* object) {
  const Object holes = to_tuple(object, "a step", 2);
  const int south = to_int(PyTuple_GET_ITEM(holes.get(), 0), "south's hole", 0, kMaxHoles);
  const int north = to_int(PyTuple_GET_ITEM(holes.get(), 1), "north's hole", 0, kMaxHoles);
  return Step::blind(south, north);
}

Object from_step(Step step) {
  static std::array<std::array<PyObject*, kMaxHoles + 1>, kMaxHoles + 1> tuples{};
  const std::array holes{step.hole(Seat::south), step.hole(Seat::north)};
  PyObject*& tuple = tuples[holes[0]][holes[1]];
  if (tuple == nullptr) tuple = from_ints(holes).release();
  return share(tuple);
}

}  // namespace congkak::python
