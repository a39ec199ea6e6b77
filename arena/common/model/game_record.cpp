#include "arena/common/model/game_record.hpp"

#include "arena/common/hash.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {

std::uint64_t hash_steps(std::string_view position, std::span<const Step> steps) {
  std::uint64_t hash = position.empty() ? 0 : hash_fields({position});
  for (const Step step : steps) {
    const int holes = step.hole(Seat::south) * 16 + step.hole(Seat::north);
    hash = Random(hash ^ static_cast<std::uint64_t>(holes)).next();
  }
  return hash >> 1;
}

}  // namespace congkak::arena
