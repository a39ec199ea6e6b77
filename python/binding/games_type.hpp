#pragma once

#include "python/binding/api.hpp"

namespace congkak::python {

/// `congkak._engine.Games`, which fills the arrays that `congkak.Games` hands to it.
Object make_games_type();

}  // namespace congkak::python
