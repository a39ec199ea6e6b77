#include "python/binding/conversions.hpp"

namespace congkak::python {

int to_int(nb::handle object, const char* what, int least, int most) {
  PyObject* const given = object.ptr();
  if (!PyLong_Check(given) && PyIndex_Check(given) == 0)
    fail(PyExc_TypeError, "%s must be an integer, not %R", what, given);
  int overflow = 0;
  const long number = PyLong_AsLongAndOverflow(given, &overflow);
  if (number == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  if (overflow != 0 || number < least || number > most)
    fail(PyExc_ValueError, "%s must be from %d to %d, not %R", what, least, most, given);
  return static_cast<int>(number);
}

nb::tuple to_tuple(nb::handle object, const char* what, std::size_t size) {
  PyObject* const given = object.ptr();
  const bool is_tuple = PyTuple_CheckExact(given);
  if (!is_tuple && (PySequence_Check(given) == 0 || PyUnicode_Check(given)))
    fail(PyExc_TypeError, "%s must be a sequence of %zu items, not %R", what, size, given);
  nb::tuple items = is_tuple ? nb::borrow<nb::tuple>(object) : nb::tuple(object);
  if (items.size() != size)
    fail(PyExc_ValueError, "%s must have %zu items, not %zu", what, size, items.size());
  return items;
}

std::string to_text(nb::handle object) {
  const nb::str text(object);
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw nb::python_error();
  return {bytes, static_cast<std::size_t>(size)};
}

}  // namespace congkak::python
