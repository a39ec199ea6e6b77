#include <array>
#include <functional>
#include <span>
#include <string_view>

#include <nanobind/operators.h>
#include <nanobind/stl/string.h>

#include "engine/protocol/messages.hpp"
#include "engine/rules/notation.hpp"
#include "python/binding/state_bytes.hpp"
#include "python/binding/types.hpp"
#include "python/binding/values.hpp"

namespace congkak::python {
namespace {

/// The engine trusts its states, so one that was put together by hand must pass this.
void require_playable(const State& state) {
  const auto require = [](bool holds, const char* otherwise) {
    if (!holds) fail(PyExc_ValueError, "impossible state: %s", otherwise);
  };
  const Hand& hand = state.hand;
  require(state.total_seeds() <= 255, "it has more than 255 seeds");
  if (hand.seeds > 0) {
    require(state.phase() == Phase::race, "a hand holds seeds only while one seat chooses");
    require(hand.next != state.home_cell(state.chooser()), "hand.next is the chooser's home");
    require(state.hole_of(hand.next) > state.burnt[state.owner_of(hand.next)],
            "hand.next is a burnt hole");
  }
  for (const Seat seat : kSeats) {
    const HoleSet stocked = state.legal(seat);
    require(!stocked.empty() || !state.to_choose(seat), "a chooser has no seeds");
    require(stocked.empty() || stocked[0] > state.burnt[seat], "a burnt hole holds seeds");
  }
}

void construct(State* place, nb::handle rules, nb::handle cells, nb::handle choosers,
               nb::handle hand, nb::handle round, nb::handle burnt) {
  const auto to_byte = [](nb::handle number, const char* what, int least, int most) {
    return static_cast<std::uint8_t>(to_int(number, what, least, most));
  };
  State state(to_rules(rules));
  const int holes = state.rules.holes;
  const nb::tuple counts = to_tuple(cells, "cells", 2 * (state.rules.holes + std::size_t{1}));
  for (int cell = 0; cell < 2 * (holes + 1); ++cell)
    state.cells[cell] = to_byte(counts[cell], "a cell's seeds", 0, 255);
  state.turn = to_turn(choosers);
  state.hand = to_hand(hand, state.rules);
  state.round = to_byte(round, "round", 1, 255);
  const nb::tuple pair = to_tuple(burnt, "burnt", 2);
  state.burnt = {to_byte(pair[0], "burnt", 0, holes - 1), to_byte(pair[1], "burnt", 0, holes - 1)};
  require_playable(state);
  std::construct_at(place, state);
}

State from_request(nb::handle rules, nb::handle me, nb::handle fields) {
  const protocol::GameStart game{.seat = to_seat(me), .rules = to_rules(rules)};
  std::string line = "go id=0";
  for (const char* key :
       {"phase", "mine", "theirs", "homes", "hand", "next", "lapped", "round", "burnt"}) {
    const nb::object value = fields.attr("get")(key);
    if (!value.is_none()) line.append(" ").append(key).append("=" + to_text(value));
  }
  const State state = protocol::parse_go(protocol::Line(line), game).state;
  require_playable(state);
  return state;
}

State parse_state(const std::string& text, nb::handle given) {
  const Rules rules =
      nb::isinstance<nb::str>(given) ? parse_rules(to_text(given)) : to_rules(given);
  const StepLine line = parse_step_line(rules, text);
  return replay(start_at(rules, line.position), line.steps).state;
}

nb::tuple cells_of(const State& state) {
  return from_ints(std::span(state.cells).first(2 * (state.rules.holes + std::size_t{1})));
}

nb::tuple burnt_of(const State& state) {
  return nb::make_tuple(state.burnt.south, state.burnt.north);
}

nb::tuple row(const State& state, nb::handle seat) {
  return from_ints(std::span(&state.cells[state.cell_of(to_seat(seat), 1)], state.rules.holes));
}

int home(const State& state, nb::handle seat) { return state.home(to_seat(seat)); }

nb::list legal(const State& state, nb::handle given) {
  const Seat seat = to_seat(given);
  nb::list holes;
  for (const int hole : state.to_choose(seat) ? state.legal(seat) : HoleSet()) holes.append(hole);
  return holes;
}

nb::list steps(const State& state) {
  nb::list list;
  for_each_step(state, [&](Step step) { list.append(from_step(step)); });
  return list;
}

[[noreturn]] void reject_step(const State& state, Step step) {
  std::string text = (step == Step() ? "(0, 0)" : to_string(step)) + " is not legal here";
  if (state.over()) text += "; the game is over";
  for (const Seat seat : kSeats) {
    if (!state.to_choose(seat)) continue;
    text.append("; ").append(to_string(seat)).append(" chooses from");
    for (const int hole : state.legal(seat)) text += " " + std::to_string(hole);
  }
  throw std::invalid_argument(text);
}

State play(const State& before, nb::handle given) {
  const Step step = to_step(given);
  if (!before.is_legal(step)) reject_step(before, step);
  State after = before;
  after.play(step);
  return after;
}

nb::dict as_dict(nb::handle_t<State> self) {
  nb::dict fields;
  for (const char* name : {"rules", "cells", "choosers", "hand", "round", "burnt"})
    fields[name] = self.attr(name);
  return fields;
}

nb::tuple as_tuple(nb::handle_t<State> self) { return nb::tuple(as_dict(self).values()); }

nb::object replace(nb::handle_t<State> self, const nb::kwargs& changes) {
  nb::dict fields = as_dict(self);
  fields.update(changes);
  return self.type()(**fields);
}

std::size_t hash_state(const State& state) {
  return std::hash<std::string_view>()(bytes_of(state)) >> 1U;
}

}  // namespace

void add_state_type(nb::module_& module) {
  using Self = nb::handle_t<State>;
  using nb::arg;
  nb::class_<State>(module, "State", nb::is_final(),
                    "A position. It never changes, and can be hashed and pickled. Begin with "
                    "`State.start()`.")
      .def("__init__", construct, arg("rules"), arg("cells"), arg("choosers"),
           arg("hand") = nb::make_tuple(0, 0, false), arg("round") = 1,
           arg("burnt") = nb::make_tuple(0, 0))
      .def_static("start", [] { return State(Rules{}); })
      .def_static(
          "start", [](nb::handle rules) { return State(to_rules(rules)); }, arg("rules"),
          "The start of a game.")
      .def_static("from_request", from_request, arg("rules"), arg("me"), arg("fields"),
                  "From the fields of a `go` line to the player in seat `me`.")
      .def_static("parse", parse_state, arg("text"), arg("rules") = "standard",
                  "From a position in the arena's notation, from steps, or from both.")
      .def("notation", to_full_position, "The position in the arena's notation.")
      .def_prop_ro("rules", [](const State& state) { return from_rules(state.rules); })
      .def_prop_ro("cells", cells_of, "South's holes, south's home, north's holes, north's home.")
      .def_prop_ro(
          "choosers", [](const State& state) { return from_turn(state.turn); },
          "Both seats in a blind choice, none when the game is over.")
      .def_prop_ro(
          "hand", [](const State& state) { return from_hand(state.hand); },
          "In a race, the Hand of the player who is not choosing.")
      .def_ro("round", &State::round, "The round, from 1.")
      .def_prop_ro("burnt", burnt_of, "For each seat, holes 1 to this number are burnt.")
      .def_prop_ro("over", &State::over, "Whether the game is over.")
      .def("row", row, arg("seat"), "The seeds in a seat's holes.")
      .def("home", home, arg("seat"), "The seeds in a seat's home.")
      .def("legal", legal, arg("seat"), "The holes that `seat` may choose; none if it is to wait.")
      .def("steps", steps, "Every legal step. Passes are made by `play`.")
      .def("play", play, arg("step"), "The next state. An illegal step raises ValueError.")
      .def("_replace", replace, "A copy with some fields changed.")
      .def("_asdict", as_dict, "The fields by name.")
      .def("__reduce__", [](Self self) { return nb::make_tuple(self.type(), as_tuple(self)); })
      .def("__iter__", [](Self self) { return nb::iter(as_tuple(self)); })
      .def("__repr__", [](Self self) { return nb::str("State{!r}").format(as_tuple(self)); })
      .def(nb::self == nb::self)  // NOLINT(misc-redundant-expression): nanobind's notation
      .def("__hash__", hash_state);
}

}  // namespace congkak::python
