#pragma once

#include "engine/rules/state.hpp"
#include "python/binding/api.hpp"

/// `congkak.State`
namespace congkak::python {

/// Call it once, before the others.
Object make_state_type();

const State& to_state(PyObject* object);
Object from_state(const State& state);

}  // namespace congkak::python
