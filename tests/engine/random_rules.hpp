#pragma once

#include <cstdint>

#include "engine/rules/random.hpp"

namespace congkak::test {

/// Any value of every option, up to these sizes.
inline Rules random_rules(Random& random, int most_holes, int most_seeds, int most_rounds) {
  const auto from = [&](int least, int most) {
    return static_cast<std::uint8_t>(least + random.below(most - least + 1));
  };
  return {from(2, most_holes),
          from(1, most_seeds),
          static_cast<Opening>(random.below(3) == 0),
          static_cast<Capture>(random.below(3)),
          random.below(2) == 0,
          static_cast<RoundEnd>(random.below(3)),
          from(1, most_rounds),
          random.below(3) != 0};
}

}  // namespace congkak::test
