#pragma once

#include "python/binding/conversions.hpp"

namespace congkak::python {

/// `congkak.State`
void add_state_type(nb::module_& module);

/// `congkak._engine.Games`, which fills the arrays that `congkak.Games` hands to it.
void add_games_type(nb::module_& module);

}  // namespace congkak::python
