#include "arena/common/model/time_control.hpp"

#include <fmt/format.h>

namespace congkak::arena {

std::string to_string(const TimeControl& time) {
  std::string text =
      time.on_clock() ? fmt::format("clock_ms={},increment_ms={}", time.clock_ms, time.increment_ms)
                      : fmt::format("move_ms={}", time.move_ms);
  if (time.nodes > 0) text += fmt::format(",nodes={}", time.nodes);
  return text;
}

}  // namespace congkak::arena
