#pragma once

#include <cstddef>
#include <string_view>

#include "engine/rules/state.hpp"

namespace congkak::python {

/// A state's bytes without the padding at its end, so that equal states have equal bytes.
inline std::string_view bytes_of(const State& state) {
  constexpr std::size_t kSize = sizeof state.cells + sizeof state.rules + sizeof state.turn +
                                sizeof state.round + sizeof state.burnt + sizeof state.hand;
  static_assert(offsetof(State, hand) + sizeof state.hand == kSize);
  static_assert(std::has_unique_object_representations_v<Rules>);
  return {reinterpret_cast<const char*>(&state), kSize};
}

}  // namespace congkak::python
