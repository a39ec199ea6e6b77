#include "python/binding/games_type.hpp"

#include <array>
#include <mutex>

#include "python/binding/games.hpp"
#include "python/binding/observation.hpp"
#include "python/binding/state_type.hpp"
#include "python/binding/values.hpp"

namespace congkak::python {
namespace {

constexpr int kMostGames = 1 << 24;

/// Without the GIL, two threads could step the same games at once.
struct SharedGames {
  Rules rules;
  std::size_t count;
  Games games;
  std::mutex mutex;

  void use(const auto& work) {
    without_gil([&] {
      const std::scoped_lock lock(mutex);
      work(games);
    });
  }
};

struct GamesObject {
  PyObject head;
  SharedGames* shared;
};

SharedGames& games_of(PyObject* self) { return *reinterpret_cast<GamesObject*>(self)->shared; }

Object new_games(PyTypeObject* type, PyObject* arguments, PyObject* keywords) {
  PyObject *number{}, *rules_object{};
  int for_seeds = 0;
  parse_arguments(arguments, keywords, "OOp:Games", {"n", "rules", "for_seeds", nullptr}, &number,
                  &rules_object, &for_seeds);
  const auto count = static_cast<std::size_t>(to_int(number, "the number of games", 1, kMostGames));
  const Rules rules = to_rules(rules_object);
  Object self = own(PyType_GenericAlloc(type, 0));
  reinterpret_cast<GamesObject*>(self.get())->shared =
      new SharedGames{rules, count, Games(count, rules, for_seeds != 0 ? Goal::seeds : Goal::win)};
  return self;
}

void free_games(PyObject* self) {
  PyTypeObject* const type = Py_TYPE(self);
  delete reinterpret_cast<GamesObject*>(self)->shared;
  PyObject_Free(self);
  Py_DECREF(type);
}

Object step_games(PyObject* self, PyObject* arguments) {
  SharedGames& shared = games_of(self);
  const Object arrays = to_tuple(arguments, "the arguments", 4);
  const Array<const std::int64_t> holes(PyTuple_GET_ITEM(arrays.get(), 0), 2 * shared.count);
  const Array<float> rewards(PyTuple_GET_ITEM(arrays.get(), 1), 2 * shared.count);
  const Array<bool> done(PyTuple_GET_ITEM(arrays.get(), 2), shared.count);
  const Array<std::uint8_t> legal(PyTuple_GET_ITEM(arrays.get(), 3),
                                  2 * shared.count * shared.rules.holes);
  shared.use([&](Games& games) {
    games.step(holes.data(), rewards.data(), done.data());
    games.write_legal(legal.data());
  });
  return share(Py_None);
}

Object fill_legal(PyObject* self, PyObject* array) {
  SharedGames& shared = games_of(self);
  const Array<std::uint8_t> legal(array, 2 * shared.count * shared.rules.holes);
  shared.use([&](const Games& games) { games.write_legal(legal.data()); });
  return share(Py_None);
}

Object observe_games(PyObject* self, PyObject* array) {
  SharedGames& shared = games_of(self);
  const Array<float> out(array, 2 * shared.count * observation_size(shared.rules));
  shared.use([&](const Games& games) { write_observations(games.states(), out.data()); });
  return share(Py_None);
}

Object state_of_game(PyObject* self, PyObject* number) {
  SharedGames& shared = games_of(self);
  const int game = to_int(number, "the game", 0, static_cast<int>(shared.count) - 1);
  State state;
  shared.use([&](const Games& games) { state = games.states()[game]; });
  return from_state(state);
}

std::array games_methods{
    method<step_games>("step", METH_VARARGS, "Plays `holes`; fills `rewards`, `done` and `legal`."),
    method<fill_legal>("legal", METH_O, "Fills the array with the legal holes."),
    method<observe_games>("observe", METH_O, "Fills the array with the observations."),
    method<state_of_game>("state", METH_O, "The State of one game."), PyMethodDef{}};

}  // namespace

Object make_games_type() {
  std::array slots{slot<new_games>(Py_tp_new),
                   PyType_Slot{Py_tp_dealloc, reinterpret_cast<void*>(&free_games)},
                   PyType_Slot{Py_tp_methods, games_methods.data()}, PyType_Slot{}};
  PyType_Spec spec{"congkak._engine.Games", sizeof(GamesObject), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots.data()};
  return own(PyType_FromSpec(&spec));
}

}  // namespace congkak::python
