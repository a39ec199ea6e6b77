// The module congkak._engine. Its types are in congkak/_engine.pyi.

#include <array>
#include <span>

#include <nanobind/stl/string.h>

#include "engine/rules/notation.hpp"
#include "engine/rules/text.hpp"
#include "python/binding/observation.hpp"
#include "python/binding/types.hpp"
#include "python/binding/values.hpp"

namespace congkak::python {
namespace {

nb::object read_rules(nb::handle text) { return from_rules(parse_rules(to_text(text))); }

nb::list read_steps(const std::string& text) {
  nb::list steps;
  for (const Step step : parse_steps(text)) {
    if (!step.is_pass()) steps.append(from_step(step));
  }
  return steps;
}

std::string write_step(nb::handle given) {
  const Step step = to_step(given);
  if (step == Step()) throw nb::value_error("(0, 0) is not a step: nobody chooses");
  return to_string(step);
}

nb::bytearray observe_state(const State& state, nb::handle seat) {
  std::array<float, 2 * observation_size({.holes = kMaxHoles})> both{};
  write_observations(std::span(&state, 1), both.data());
  const std::size_t size = observation_size(state.rules);
  return nb::bytearray(&both[static_cast<std::size_t>(to_seat(seat)) * size], size * sizeof(float));
}

void raise_value_error(const std::exception_ptr& thrown, void* /*unused*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const ParseError& error) {
    PyErr_Format(PyExc_ValueError, "%s", error.what());
  }
}

void fill_module(nb::module_& module) {
  // A daemon thread may still hold a State when Python exits, which is no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_value_error);
  add_state_type(module);
  add_games_type(module);
  module.def("parse_rules", read_rules, "Rules from a preset, changes, or both.")
      .def("parse_steps", read_steps, nb::arg("text"),
           "The steps of a game such as `1+3 s3 n-`, without its passes.")
      .def("format_step", write_step, nb::arg("step"), "`1+3`, `s4` or `n7`.")
      .def("observe", observe_state, "A seat's observation, as bytes of float32.");
}

}  // namespace
}  // namespace congkak::python

// NOLINTNEXTLINE(bugprone-reserved-identifier,performance-unnecessary-value-param): in the macro
NB_MODULE(_engine, module) { congkak::python::fill_module(module); }
