#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/rules/state.hpp"

/// What a seat sees of a state, as the numbers that docs/python.md lists.
namespace congkak::python {

/// The board and the hand, a number for each cell, and eight more.
constexpr std::size_t observation_size(const Rules& rules) {
  return 4 * (std::size_t{rules.holes} + 1) + 8;
}

/// Writes south's and then north's observation of each state. The states have the same rules.
void write_observations(std::span<const State> states, float* out);

}  // namespace congkak::python
