#include <algorithm>
#include <chrono>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include <nanobind/stl/unique_ptr.h>

#include "python/binding/games.hpp"
#include "python/binding/observation.hpp"
#include "python/binding/types.hpp"
#include "python/binding/values.hpp"

namespace congkak::python {
namespace {

constexpr int kMostGames = 1 << 24;
constexpr int kMostRandomSteps = 40;  // as in the arena

/// The memory of a contiguous array of exactly `count` items, which is writable unless T is const.
template <typename T>
class Array {
 public:
  Array(nb::handle array, std::size_t count) {
    constexpr int kAccess = std::is_const_v<T> ? PyBUF_SIMPLE : PyBUF_WRITABLE;
    if (PyObject_GetBuffer(array.ptr(), &view_, kAccess) != 0) throw nb::python_error();
    if (static_cast<std::size_t>(view_.len) != count * sizeof(T) ||
        reinterpret_cast<std::uintptr_t>(view_.buf) % alignof(T) != 0) {
      PyBuffer_Release(&view_);
      fail(PyExc_ValueError, "expected an aligned array of %zu bytes", count * sizeof(T));
    }
  }
  ~Array() { PyBuffer_Release(&view_); }
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;

  T* data() const { return static_cast<T*>(view_.buf); }

 private:
  Py_buffer view_{};
};

/// PyEval_RestoreThread. nb::gil_scoped_release would abort an interpreter that exits while a
/// daemon thread is in the engine.
void take_gil(PyThreadState* thread) {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    // Before 3.14, Python ends such a thread by unwinding its stack, which would release objects
    // without the GIL. It waits for the process to end instead, as later versions have it do.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

/// The State objects of a list, which must all have these rules.
std::vector<State> to_states(nb::handle list, const Rules& rules) {
  std::vector<State> states;
  for (const nb::handle item : list) {
    if (!nb::isinstance<State>(item)) fail(PyExc_TypeError, "expected a State, not %R", item.ptr());
    if (states.emplace_back(nb::cast<State>(item)).rules != rules)
      fail(PyExc_ValueError, "state %zu has other rules; all games need the same",
           states.size() - 1);
  }
  return states;
}

nb::list from_states(std::span<const State> states) {
  nb::list list;
  for (const State& state : states) list.append(nb::cast(state, nb::rv_policy::copy));
  return list;
}

/// `games` is a list of states, or the number of new games.
Games make_games(nb::handle games, const GamesSettings& settings) {
  if (nb::isinstance<nb::list>(games)) return {settings, to_states(games, settings.rules)};
  return {settings, static_cast<std::size_t>(to_int(games, "the number of games", 1, kMostGames))};
}

/// Games that several Python threads may use.
class SharedGames {
 public:
  explicit SharedGames(Games games)
      : count_(games.states().size()), rules_(games.settings().rules), games_(std::move(games)) {}

  /// The arguments are what reduce() gives to pickle.
  static void construct(SharedGames* place, nb::handle games, nb::handle rules, bool for_seeds,
                        bool restart, nb::handle random_steps, nb::handle starts,
                        std::uint64_t next_seed) {
    GamesSettings settings{
        .rules = to_rules(rules),
        .goal = for_seeds ? Goal::seeds : Goal::win,
        .restart = restart,
        .random_steps = to_int(random_steps, "random steps", 0, kMostRandomSteps),
        .next_seed = next_seed};
    settings.starts = std::make_shared<const std::vector<State>>(to_states(starts, settings.rules));
    if (settings.starts->empty() || std::ranges::any_of(*settings.starts, &State::over))
      fail(PyExc_ValueError, "%s", "openings must be one or more positions that are not over");
    std::construct_at(place, make_games(games, settings));
  }

  nb::tuple reduce() {
    const Games games = snapshot();
    const GamesSettings& settings = games.settings();
    return nb::make_tuple(
        nb::type<SharedGames>(),
        nb::make_tuple(from_states(games.states()), from_rules(rules_),
                       settings.goal == Goal::seeds, settings.restart, settings.random_steps,
                       from_states(*settings.starts), settings.next_seed));
  }

  std::unique_ptr<SharedGames> copy() { return std::make_unique<SharedGames>(snapshot()); }

  std::unique_ptr<SharedGames> take(nb::handle indices, bool restart) {
    const std::size_t count = nb::len(indices);
    const Array<const std::int64_t> wanted(indices, count);
    std::unique_ptr<SharedGames> taken;
    without_gil([&] {
      taken = std::make_unique<SharedGames>(games_.take({wanted.data(), count}, restart));
    });
    return taken;
  }

  void step(nb::handle holes, nb::handle rewards, nb::handle done, nb::handle legal) {
    const Array<const std::int64_t> holes_in(holes, 2 * count_);
    const Array<float> rewards_out(rewards, 2 * count_);
    const Array<bool> done_out(done, count_);
    const Array<std::uint8_t> legal_out(legal, 2 * count_ * rules_.holes);
    without_gil([&] {
      games_.step(holes_in.data(), rewards_out.data(), done_out.data());
      games_.write_legal(legal_out.data());
    });
  }

  void legal(nb::handle array) {
    const Array<std::uint8_t> out(array, 2 * count_ * rules_.holes);
    without_gil([&] { games_.write_legal(out.data()); });
  }

  void observe(nb::handle array) {
    const Array<float> out(array, 2 * count_ * observation_size(rules_));
    without_gil([&] { write_observations(games_.states(), out.data()); });
  }

  State state(nb::handle number) {
    const int game = to_int(number, "the game", 0, static_cast<int>(count_) - 1);
    State found;
    without_gil([&] { found = games_.states()[game]; });
    return found;
  }

 private:
  Games snapshot() {
    std::optional<Games> games;
    without_gil([&] { games = games_; });
    return std::move(games).value();
  }

  /// Lets other Python threads run during `work`. The mutex keeps them out of these games.
  void without_gil(const auto& work) {
    PyThreadState* const thread = PyEval_SaveThread();
    std::exception_ptr error;
    try {
      const std::scoped_lock lock(mutex_);
      work();
    } catch (...) {
      error = std::current_exception();
    }
    take_gil(thread);
    if (error) std::rethrow_exception(error);
  }

  std::size_t count_;
  Rules rules_;
  Games games_;
  std::mutex mutex_;
};

}  // namespace

void add_games_type(nb::module_& module) {
  nb::class_<SharedGames>(module, "Games", nb::is_final())
      .def("__init__", &SharedGames::construct, nb::arg("games"), nb::arg("rules"),
           nb::arg("for_seeds"), nb::arg("restart"), nb::arg("random_steps"), nb::arg("starts"),
           nb::arg("next_seed"))
      .def("__reduce__", &SharedGames::reduce)
      .def("__copy__", &SharedGames::copy)
      .def("__deepcopy__", [](SharedGames& games, nb::handle /*memo*/) { return games.copy(); })
      .def("take", &SharedGames::take, "Copies of the games with these indices.")
      .def("step", &SharedGames::step, "Plays `holes`; fills `rewards`, `done` and `legal`.")
      .def("legal", &SharedGames::legal, "Fills the array with the legal holes.")
      .def("observe", &SharedGames::observe, "Fills the array with the observations.")
      .def("state", &SharedGames::state, "The State of one game.");
}

}  // namespace congkak::python
