#include "python/binding/state_type.hpp"

#include <array>
#include <functional>
#include <span>
#include <string_view>

#include "engine/protocol/messages.hpp"
#include "engine/rules/notation.hpp"
#include "python/binding/values.hpp"

namespace congkak::python {
namespace {

struct StateObject {
  PyObject head;
  State state;
};

PyTypeObject* state_type = nullptr;

const State& state_of(PyObject* self) { return reinterpret_cast<StateObject*>(self)->state; }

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

Object construct(PyTypeObject* /*type*/, PyObject* arguments, PyObject* keywords) {
  PyObject *rules{}, *cells{}, *choosers{}, *hand{}, *round{}, *burnt{};
  parse_arguments(arguments, keywords, "OOO|OOO:State",
                  {"rules", "cells", "choosers", "hand", "round", "burnt", nullptr}, &rules, &cells,
                  &choosers, &hand, &round, &burnt);
  const auto to_byte = [](PyObject* number, const char* what, int least, int most) {
    return static_cast<std::uint8_t>(to_int(number, what, least, most));
  };
  State state(to_rules(rules));
  const int holes = state.rules.holes;
  const Object counts = to_tuple(cells, "cells", 2 * (state.rules.holes + std::size_t{1}));
  for (int cell = 0; cell < 2 * (holes + 1); ++cell) {
    state.cells[cell] = to_byte(PyTuple_GET_ITEM(counts.get(), cell), "a cell's seeds", 0, 255);
  }
  state.turn = to_turn(choosers);
  if (hand != nullptr) state.hand = to_hand(hand, state.rules);
  if (round != nullptr) state.round = to_byte(round, "round", 1, 255);
  if (burnt != nullptr) {
    const Object pair = to_tuple(burnt, "burnt", 2);
    state.burnt = {to_byte(PyTuple_GET_ITEM(pair.get(), 0), "burnt", 0, holes - 1),
                   to_byte(PyTuple_GET_ITEM(pair.get(), 1), "burnt", 0, holes - 1)};
  }
  require_playable(state);
  return from_state(state);
}

Object start(PyObject* /*none*/, PyObject* arguments, PyObject* keywords) {
  PyObject* rules{};
  parse_arguments(arguments, keywords, "|O:start", {"rules", nullptr}, &rules);
  return from_state(State(rules == nullptr ? Rules{} : to_rules(rules)));
}

Object from_request(PyObject* /*none*/, PyObject* arguments, PyObject* keywords) {
  PyObject *rules{}, *me{}, *fields{};
  parse_arguments(arguments, keywords, "OOO:from_request", {"rules", "me", "fields", nullptr},
                  &rules, &me, &fields);
  const protocol::GameStart game{.seat = to_seat(me), .rules = to_rules(rules)};
  std::string line = "go id=0";
  for (const char* key :
       {"phase", "mine", "theirs", "homes", "hand", "next", "lapped", "round", "burnt"}) {
    const Object value = own(PyObject_CallMethod(fields, "get", "s", key));
    if (value.get() != Py_None) line.append(" ").append(key).append("=" + to_text(value.get()));
  }
  const State state = protocol::parse_go(protocol::Line(line), game).state;
  require_playable(state);
  return from_state(state);
}

Object get_rules(PyObject* self, void* /*unused*/) { return from_rules(state_of(self).rules); }
Object get_choosers(PyObject* self, void* /*unused*/) { return from_turn(state_of(self).turn); }
Object get_hand(PyObject* self, void* /*unused*/) { return from_hand(state_of(self).hand); }

Object get_cells(PyObject* self, void* /*unused*/) {
  const State& state = state_of(self);
  return from_ints(std::span(state.cells).first(2 * (state.rules.holes + std::size_t{1})));
}

Object get_round(PyObject* self, void* /*unused*/) {
  return own(PyLong_FromLong(state_of(self).round));
}

Object get_burnt(PyObject* self, void* /*unused*/) {
  return from_ints(std::array{state_of(self).burnt.south, state_of(self).burnt.north});
}

Object get_over(PyObject* self, void* /*unused*/) {
  return share(state_of(self).over() ? Py_True : Py_False);
}

Object row(PyObject* self, PyObject* const* values, Py_ssize_t count, PyObject* names) {
  const State& state = state_of(self);
  const Seat seat = to_seat(only_argument("seat", values, count, names));
  return from_ints(std::span(&state.cells[state.cell_of(seat, 1)], state.rules.holes));
}

Object home(PyObject* self, PyObject* const* values, Py_ssize_t count, PyObject* names) {
  const Seat seat = to_seat(only_argument("seat", values, count, names));
  return own(PyLong_FromLong(state_of(self).home(seat)));
}

Object legal(PyObject* self, PyObject* const* values, Py_ssize_t count, PyObject* names) {
  const State& state = state_of(self);
  const Seat seat = to_seat(only_argument("seat", values, count, names));
  const HoleSet holes = state.to_choose(seat) ? state.legal(seat) : HoleSet();
  Object list = own(PyList_New(holes.size()));
  Py_ssize_t index = 0;
  for (const int hole : holes) {
    PyList_SET_ITEM(list.get(), index++, own(PyLong_FromLong(hole)).release());
  }
  return list;
}

Object steps(PyObject* self, PyObject* /*none*/) {
  Object list = own(PyList_New(0));
  for_each_step(state_of(self), [&](Step step) {
    if (PyList_Append(list.get(), from_step(step).get()) != 0) throw PythonError{};
  });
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

Object play(PyObject* self, PyObject* const* values, Py_ssize_t count, PyObject* names) {
  const Step step = to_step(only_argument("step", values, count, names));
  State state = state_of(self);
  if (!state.is_legal(step)) reject_step(state, step);
  state.play(step);
  return from_state(state);
}

constexpr std::array kFields{"rules", "cells", "choosers", "hand", "round", "burnt"};

Object as_dict(PyObject* self, PyObject* /*none*/) {
  Object fields = own(PyDict_New());
  for (const char* name : kFields) {
    const Object value = own(PyObject_GetAttrString(self, name));
    if (PyDict_SetItemString(fields.get(), name, value.get()) != 0) throw PythonError{};
  }
  return fields;
}

Object as_tuple(PyObject* self) {
  return own(PySequence_Tuple(own(PyDict_Values(as_dict(self, nullptr).get())).get()));
}

Object replace(PyObject* self, PyObject* arguments, PyObject* changes) {
  if (PyTuple_GET_SIZE(arguments) > 0) fail(PyExc_TypeError, "_replace takes only keywords");
  const Object fields = as_dict(self, nullptr);
  if (changes != nullptr && PyDict_Update(fields.get(), changes) != 0) throw PythonError{};
  return construct(state_type, arguments, fields.get());
}

Object reduce(PyObject* self, PyObject* /*none*/) {
  return own(PyTuple_Pack(2, state_type, as_tuple(self).get()));
}

Object iterate(PyObject* self) { return own(PyObject_GetIter(as_tuple(self).get())); }
Object represent(PyObject* self) {
  return own(PyUnicode_FromFormat("State%R", as_tuple(self).get()));
}

Object compare(PyObject* self, PyObject* other, int operation) {
  if (!Py_IS_TYPE(other, state_type) || (operation != Py_EQ && operation != Py_NE)) {
    return share(Py_NotImplemented);
  }
  return share((state_of(self) == state_of(other)) == (operation == Py_EQ) ? Py_True : Py_False);
}

Py_hash_t hash_state(PyObject* self) {
  static_assert(std::has_unique_object_representations_v<State>);
  const std::string_view bytes(reinterpret_cast<const char*>(&state_of(self)), sizeof(State));
  return static_cast<Py_hash_t>(std::hash<std::string_view>()(bytes) >> 1U);  // never -1, an error
}

void free_state(PyObject* self) {
  PyObject_Free(self);
  Py_DECREF(state_type);
}

constexpr int kQuickCall = METH_FASTCALL | METH_KEYWORDS;
constexpr int kStaticCall = METH_STATIC | METH_VARARGS | METH_KEYWORDS;

std::array state_methods{
    method<start>("start", kStaticCall, "start(rules=Rules())\n\nThe start of a game."),
    method<from_request>("from_request", kStaticCall,
                         "from_request(rules, me, fields)\n--\n\n"
                         "From the fields of a `go` line to the player in seat `me`."),
    method<row>("row", kQuickCall, "row($self, seat)\n--\n\nThe seeds in a seat's holes."),
    method<home>("home", kQuickCall, "home($self, seat)\n--\n\nThe seeds in a seat's home."),
    method<legal>("legal", kQuickCall,
                  "legal($self, seat)\n--\n\n"
                  "The holes that `seat` may choose; none if it is not to choose."),
    method<steps>("steps", METH_NOARGS,
                  "steps($self)\n--\n\nEvery legal step. Passes are made by `play`."),
    method<play>("play", kQuickCall,
                 "play($self, step)\n--\n\nThe next state. An illegal step raises ValueError."),
    method<replace>("_replace", METH_VARARGS | METH_KEYWORDS, "A copy with some fields changed."),
    method<as_dict>("_asdict", METH_NOARGS, "The fields by name."),
    method<reduce>("__reduce__", METH_NOARGS, "For pickle and copy."),
    PyMethodDef{}};

std::array state_properties{
    property<get_rules>("rules", "The game's Rules."),
    property<get_cells>("cells", "South's holes, south's home, north's holes, north's home."),
    property<get_choosers>("choosers", "Both seats in a blind choice, none when the game is over."),
    property<get_hand>("hand", "In a race, the Hand of the player who is not choosing."),
    property<get_round>("round", "The round, from 1."),
    property<get_burnt>("burnt", "For each seat, holes 1 to this number are burnt."),
    property<get_over>("over", "Whether the game is over."),
    PyGetSetDef{}};

constexpr const char* kStateDoc =
    "State(rules, cells, choosers, hand=Hand(), round=1, burnt=(0, 0))\n\n"
    "A position. It never changes, and can be hashed and pickled. Begin with `State.start()`.";

}  // namespace

Object make_state_type() {
  std::array slots{slot<construct>(Py_tp_new),
                   slot<compare>(Py_tp_richcompare),
                   slot<iterate>(Py_tp_iter),
                   slot<represent>(Py_tp_repr),
                   PyType_Slot{Py_tp_hash, reinterpret_cast<void*>(&hash_state)},
                   PyType_Slot{Py_tp_dealloc, reinterpret_cast<void*>(&free_state)},
                   PyType_Slot{Py_tp_methods, state_methods.data()},
                   PyType_Slot{Py_tp_getset, state_properties.data()},
                   PyType_Slot{Py_tp_doc, const_cast<char*>(kStateDoc)},
                   PyType_Slot{}};
  PyType_Spec spec{"congkak.State", sizeof(StateObject), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots.data()};
  Object type = own(PyType_FromSpec(&spec));
  state_type = reinterpret_cast<PyTypeObject*>(Py_NewRef(type.get()));
  return type;
}

const State& to_state(PyObject* object) {
  if (!Py_IS_TYPE(object, state_type)) {
    fail(PyExc_TypeError, "expected a congkak.State, not %R", Py_TYPE(object));
  }
  return state_of(object);
}

Object from_state(const State& state) {
  Object object = own(PyObject_New(PyObject, state_type));
  std::construct_at(&reinterpret_cast<StateObject*>(object.get())->state, state);
  return object;
}

}  // namespace congkak::python
