#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "engine/rules/random.hpp"
#include "engine/rules/text.hpp"

namespace congkak::fuzz {

/// Each target's one function. It may throw ParseError, and nothing else.
void try_input(std::string_view input);

inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "does not hold: %s\n", property);
  std::abort();
}

/// Whatever a parser accepts, the engine must be able to play on from.
inline void play_on(State state) {
  const int seeds = state.total_seeds();
  Random random(1);
  for (int steps = 0; steps < 30 && !state.over(); ++steps) {
    const Step step = random.step(state);
    require(state.is_legal(step), "whoever is to choose has a legal step");
    state.play(step);
    require(state.total_seeds() == seeds, "seeds are conserved");
  }
}

}  // namespace congkak::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    congkak::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const congkak::ParseError& error) {
    congkak::fuzz::require(*error.what() != '\0', "a refusal says why");
  }
  return 0;
}
