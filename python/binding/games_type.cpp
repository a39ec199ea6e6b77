#include <chrono>
#include <exception>
#include <mutex>
#include <thread>

#include "python/binding/games.hpp"
#include "python/binding/observation.hpp"
#include "python/binding/types.hpp"
#include "python/binding/values.hpp"

namespace congkak::python {
namespace {

constexpr int kMostGames = 1 << 24;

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

class SharedGames {
 public:
  SharedGames(nb::handle count, nb::handle rules, bool for_seeds)
      : count_(static_cast<std::size_t>(to_int(count, "the number of games", 1, kMostGames))),
        rules_(to_rules(rules)),
        games_(count_, rules_, for_seeds ? Goal::seeds : Goal::win) {}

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
      .def(nb::init<nb::handle, nb::handle, bool>(), nb::arg("n"), nb::arg("rules"),
           nb::arg("for_seeds"))
      .def("step", &SharedGames::step, "Plays `holes`; fills `rewards`, `done` and `legal`.")
      .def("legal", &SharedGames::legal, "Fills the array with the legal holes.")
      .def("observe", &SharedGames::observe, "Fills the array with the observations.")
      .def("state", &SharedGames::state, "The State of one game.");
}

}  // namespace congkak::python
