// The module congkak._engine. Its types are in congkak/_engine.pyi.

#include <array>
#include <span>

#include "engine/rules/notation.hpp"
#include "python/binding/games_type.hpp"
#include "python/binding/observation.hpp"
#include "python/binding/state_type.hpp"
#include "python/binding/values.hpp"

namespace congkak::python {
namespace {

Object read_rules(PyObject* /*module*/, PyObject* text) {
  return from_rules(parse_rules(to_text(text)));
}

Object read_steps(PyObject* /*module*/, PyObject* arguments, PyObject* keywords) {
  PyObject* text{};
  parse_arguments(arguments, keywords, "U:parse_steps", {"text", nullptr}, &text);
  Object list = own(PyList_New(0));
  for (const Step step : parse_steps(to_text(text))) {
    if (step.is_pass()) continue;
    if (PyList_Append(list.get(), from_step(step).get()) != 0) throw PythonError{};
  }
  return list;
}

Object write_step(PyObject* /*module*/, PyObject* const* values, Py_ssize_t count,
                  PyObject* names) {
  const Step step = to_step(only_argument("step", values, count, names));
  if (step == Step()) fail(PyExc_ValueError, "(0, 0) is not a step: nobody chooses");
  return from_text(to_string(step));
}

Object observe_state(PyObject* /*module*/, PyObject* arguments) {
  const Object pair = to_tuple(arguments, "the arguments", 2);
  const State& state = to_state(PyTuple_GET_ITEM(pair.get(), 0));
  const auto seat = static_cast<std::size_t>(to_seat(PyTuple_GET_ITEM(pair.get(), 1)));
  std::array<float, 2 * observation_size({.holes = kMaxHoles})> both{};
  write_observations(std::span(&state, 1), both.data());
  const std::size_t size = observation_size(state.rules);
  return own(PyByteArray_FromStringAndSize(reinterpret_cast<const char*>(&both[seat * size]),
                                           static_cast<Py_ssize_t>(size * sizeof(float))));
}

std::array module_functions{
    method<read_rules>("parse_rules", METH_O, "Rules from a preset, changes, or both."),
    method<read_steps>("parse_steps", METH_VARARGS | METH_KEYWORDS,
                       "parse_steps(text)\n--\n\n"
                       "The steps of a game such as `1+3 s3 n-`, without its passes."),
    method<write_step>("format_step", METH_FASTCALL | METH_KEYWORDS,
                       "format_step(step)\n--\n\n`1+3`, `s4` or `n7`."),
    method<observe_state>("observe", METH_VARARGS, "A seat's observation, as bytes of float32."),
    PyMethodDef{}};

PyModuleDef module_definition{PyModuleDef_HEAD_INIT, "congkak._engine", "The C++ engine.", -1,
                              module_functions.data()};

Object make_module() {
  Object module = own(PyModule_Create(&module_definition));
  if (PyModule_AddObjectRef(module.get(), "State", make_state_type().get()) != 0 ||
      PyModule_AddObjectRef(module.get(), "Games", make_games_type().get()) != 0) {
    throw PythonError{};
  }
  return module;
}

}  // namespace
}  // namespace congkak::python

// NOLINTNEXTLINE(bugprone-reserved-identifier): Python looks for this name.
PyMODINIT_FUNC PyInit__engine() {
  return congkak::python::Guarded<congkak::python::make_module>::call();
}
