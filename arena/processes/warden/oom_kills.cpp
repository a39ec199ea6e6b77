#include "arena/processes/warden/oom_kills.hpp"

#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "arena/processes/tree.hpp"

namespace congkak::warden {

long OomKills::count() {
  constexpr std::string_view kField = "\noom_kill ";
  const std::string text = arena::text_of("/proc/vmstat");
  const auto at = text.find(kField);
  return at == std::string::npos ? 0 : std::atol(&text[at + kField.size()]);
}

void OomKills::forget_old() {
  // The kernel counts a kill at once, but the process may take this long to end.
  constexpr std::chrono::seconds kTimeToEnd{2};
  const auto now = std::chrono::steady_clock::now();
  if (now - newer_at_ < kTimeToEnd) return;
  older_ = std::exchange(newer_, count());
  newer_at_ = now;
}

}  // namespace congkak::warden
