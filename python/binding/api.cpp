#include "python/binding/api.hpp"

#include <chrono>
#include <cstdint>
#include <thread>

namespace congkak::python {

PyObject* only_argument(const char* name, PyObject* const* values, Py_ssize_t count,
                        PyObject* names) {
  const Py_ssize_t named = names == nullptr ? 0 : PyTuple_GET_SIZE(names);
  if (count + named != 1 ||
      (named == 1 && PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(names, 0), name) != 0)) {
    fail(PyExc_TypeError, "this method takes one argument, `%s`", name);
  }
  return values[0];
}

int to_int(PyObject* object, const char* what, int least, int most) {
  if (!PyLong_Check(object) && PyIndex_Check(object) == 0) {
    fail(PyExc_TypeError, "%s must be an integer, not %R", what, object);
  }
  int overflow = 0;
  const long number = PyLong_AsLongAndOverflow(object, &overflow);
  if (number == -1 && PyErr_Occurred() != nullptr) throw PythonError{};
  if (overflow != 0 || number < least || number > most) {
    fail(PyExc_ValueError, "%s must be from %d to %d, not %R", what, least, most, object);
  }
  return static_cast<int>(number);
}

Object to_tuple(PyObject* object, const char* what, std::size_t size) {
  const bool tuple = PyTuple_CheckExact(object);
  if (!tuple && (PySequence_Check(object) == 0 || PyUnicode_Check(object))) {
    fail(PyExc_TypeError, "%s must be a sequence of %zu items, not %R", what, size, object);
  }
  Object items = tuple ? share(object) : own(PySequence_Tuple(object));
  if (static_cast<std::size_t>(PyTuple_GET_SIZE(items.get())) != size) {
    fail(PyExc_ValueError, "%s must have %zu items, not %zd", what, size,
         PyTuple_GET_SIZE(items.get()));
  }
  return items;
}

std::string to_text(PyObject* object) {
  const Object text = own(PyObject_Str(object));
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.get(), &size);
  if (bytes == nullptr) throw PythonError{};
  return {bytes, static_cast<std::size_t>(size)};
}

Object from_text(const std::string& text) {
  return own(PyUnicode_FromStringAndSize(text.data(), std::ssize(text)));
}

Buffer::Buffer(PyObject* array, std::size_t bytes, std::size_t alignment, bool writable) {
  if (PyObject_GetBuffer(array, &view_, writable ? PyBUF_WRITABLE : PyBUF_SIMPLE) != 0) {
    throw PythonError{};
  }
  if (static_cast<std::size_t>(view_.len) != bytes ||
      reinterpret_cast<std::uintptr_t>(view_.buf) % alignment != 0) {
    PyBuffer_Release(&view_);
    fail(PyExc_ValueError, "expected an aligned array of %zu bytes", bytes);
  }
}

void take_gil(PyThreadState* thread) {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    // Before 3.14, Python ends such a thread by unwinding its stack, which would release objects
    // without the GIL. It waits for the process to end instead, as later versions have it do.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

}  // namespace congkak::python
