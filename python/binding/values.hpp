#pragma once

#include "engine/rules/state.hpp"
#include "python/binding/conversions.hpp"

/// The engine's small values, to and from the tuples of congkak/_values.py.
namespace congkak::python {

Rules to_rules(nb::handle object);
nb::object from_rules(const Rules& rules);

Hand to_hand(nb::handle object, const Rules& rules);
nb::object from_hand(const Hand& hand);

Seat to_seat(nb::handle object);

/// Who chooses is a tuple of seats.
Turn to_turn(nb::handle object);
nb::object from_turn(Turn turn);

/// A step is south's hole and north's, with 0 for a seat that does not choose.
Step to_step(nb::handle object);
nb::object from_step(Step step);

}  // namespace congkak::python
