#pragma once

#include "engine/rules/state.hpp"
#include "python/binding/api.hpp"

/// The engine's small values, to and from the tuples of congkak/_values.py.
namespace congkak::python {

Rules to_rules(PyObject* object);
Object from_rules(const Rules& rules);

Hand to_hand(PyObject* object, const Rules& rules);
Object from_hand(const Hand& hand);

Seat to_seat(PyObject* object);

/// Who chooses is a tuple of seats.
Turn to_turn(PyObject* object);
Object from_turn(Turn turn);

/// A step is south's hole and north's, with 0 for a seat that does not choose.
Step to_step(PyObject* object);
Object from_step(Step step);

}  // namespace congkak::python
