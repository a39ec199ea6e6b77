#pragma once

#include <cstddef>
#include <string>

#include <nanobind/nanobind.h>

/// Checked conversions between Python's objects and C++. nanobind's own would only say that the
/// arguments do not fit; these say which one is wrong, and why.
namespace congkak::python {

namespace nb = nanobind;

/// Raises `type`. The format is that of PyErr_Format, in which %R is an object's repr.
template <typename... Values>
[[noreturn]] void fail(PyObject* type, const char* format, Values... values) {
  PyErr_Format(type, format, values...);
  throw nb::python_error();
}

/// An integer, also one of NumPy's, from `least` to `most`. Errors call it `what`.
int to_int(nb::handle object, const char* what, int least, int most);
/// A tuple of the `size` items of a sequence.
nb::tuple to_tuple(nb::handle object, const char* what, std::size_t size);
/// `str(object)`
std::string to_text(nb::handle object);

/// A tuple of the integers of a range.
nb::tuple from_ints(const auto& numbers) {
  auto tuple = nb::steal<nb::tuple>(PyTuple_New(std::ssize(numbers)));
  if (!tuple.is_valid()) throw nb::python_error();
  Py_ssize_t index = 0;
  for (const int number : numbers)
    PyTuple_SET_ITEM(tuple.ptr(), index++, nb::int_(number).release().ptr());
  return tuple;
}

}  // namespace congkak::python
