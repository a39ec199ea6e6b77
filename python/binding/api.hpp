#pragma once

#include <Python.h>

#include <cstddef>
#include <exception>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>

/// Python's C API with ownership and exceptions. The binding uses that API directly because a
/// search calls it several times for each position, and each call does only nanoseconds of work.
namespace congkak::python {

/// Thrown when Python's error is set.
struct PythonError {};

struct Release {
  void operator()(PyObject* object) const { Py_DECREF(object); }
};
using Object = std::unique_ptr<PyObject, Release>;

/// Takes the new reference that a call returned, or throws if it failed.
inline Object own(PyObject* object) {
  if (object == nullptr) throw PythonError{};
  return Object(object);
}

inline Object share(PyObject* object) { return Object(Py_NewRef(object)); }

/// Raises `type`. The format is that of PyErr_Format, in which %R is an object's repr.
template <typename... Values>
[[noreturn]] void fail(PyObject* type, const char* format, Values... values) {
  PyErr_Format(type, format, values...);
  throw PythonError{};
}

/// `kFunction`, which returns an Object and may throw, as a function for Python to call.
template <auto kFunction>
struct Guarded;
template <typename... Arguments, Object (*kFunction)(Arguments...)>
struct Guarded<kFunction> {
  static PyObject* call(Arguments... arguments) {
    try {
      return kFunction(arguments...).release();
    } catch (const PythonError&) {
      return nullptr;
    } catch (const std::bad_alloc&) {
      return PyErr_NoMemory();
    } catch (const std::exception& error) {
      return PyErr_Format(PyExc_ValueError, "%s", error.what());
    }
  }
};

template <auto kFunction>
PyMethodDef method(const char* name, int flags, const char* doc) {
  // Python calls it by its true type, which `flags` tell.
  const auto untyped = reinterpret_cast<void (*)()>(&Guarded<kFunction>::call);
  return {name, reinterpret_cast<PyCFunction>(untyped), flags, doc};
}

template <auto kFunction>
PyGetSetDef property(const char* name, const char* doc) {
  return {name, &Guarded<kFunction>::call, nullptr, doc, nullptr};
}

template <auto kFunction>
PyType_Slot slot(int number) {
  return {number, reinterpret_cast<void*>(&Guarded<kFunction>::call)};
}

/// PyArg_ParseTupleAndKeywords. `names` ends with a null.
template <typename... Targets>
void parse_arguments(PyObject* arguments, PyObject* keywords, const char* format,
                     std::initializer_list<const char*> names, Targets... targets) {
  if (PyArg_ParseTupleAndKeywords(arguments, keywords, format, const_cast<char**>(names.begin()),
                                  targets...) == 0) {
    throw PythonError{};
  }
}

/// The only argument of a METH_FASTCALL | METH_KEYWORDS method, by place or by name.
PyObject* only_argument(const char* name, PyObject* const* values, Py_ssize_t count,
                        PyObject* names);

/// An integer, also one of NumPy's, from `least` to `most`. Errors call it `what`.
int to_int(PyObject* object, const char* what, int least, int most);
/// A tuple of the `size` items of a sequence.
Object to_tuple(PyObject* object, const char* what, std::size_t size);
/// `str(object)`
std::string to_text(PyObject* object);
Object from_text(const std::string& text);

/// A tuple of the integers of a range.
Object from_ints(const auto& numbers) {
  Object tuple = own(PyTuple_New(std::ssize(numbers)));
  Py_ssize_t index = 0;
  for (const auto number : numbers) {
    PyTuple_SET_ITEM(tuple.get(), index++, own(PyLong_FromLong(number)).release());
  }
  return tuple;
}

/// The memory of a contiguous array, which must have exactly `bytes` bytes.
class Buffer {
 public:
  Buffer(PyObject* array, std::size_t bytes, std::size_t alignment, bool writable);
  ~Buffer() { PyBuffer_Release(&view_); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

 protected:
  Py_buffer view_{};
};

/// The same as `count` items, which are writable unless T is const.
template <typename T>
class Array : Buffer {
 public:
  Array(PyObject* array, std::size_t count)
      : Buffer(array, count * sizeof(T), alignof(T), !std::is_const_v<T>) {}
  T* data() const { return static_cast<T*>(view_.buf); }
};

/// PyEval_RestoreThread, made safe for a daemon thread of an interpreter that is exiting.
void take_gil(PyThreadState* thread);

/// Lets other Python threads run during `work`.
void without_gil(const auto& work) {
  PyThreadState* const thread = PyEval_SaveThread();
  std::exception_ptr error;
  try {
    work();
  } catch (...) {
    error = std::current_exception();
  }
  take_gil(thread);
  if (error) std::rethrow_exception(error);
}

}  // namespace congkak::python
