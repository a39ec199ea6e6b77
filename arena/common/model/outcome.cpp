#include "arena/common/model/outcome.hpp"

#include <array>

namespace congkak::arena {

std::string_view to_string(Result result) {
  constexpr std::array<std::string_view, kResultCount> kNames{"south", "north", "draw", "none"};
  return kNames[static_cast<std::size_t>(result)];
}

std::string_view to_string(Reason reason) {
  constexpr std::array<std::string_view, kReasonCount> kNames{
      "finished", "majority", "startup", "timeout",   "crash",
      "illegal",  "flood",    "memory",  "processes", "scratch"};
  return kNames[static_cast<std::size_t>(reason)];
}

}  // namespace congkak::arena
