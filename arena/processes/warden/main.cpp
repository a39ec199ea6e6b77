// congkak-warden stands between the arena and one bot. It starts the bot in its sandbox, watches
// its limits, and outlives both the bot and the arena to leave nothing behind.

#include <sys/prctl.h>
#include <unistd.h>

#include <cstdio>
#include <exception>

#include "arena/processes/tree.hpp"
#include "arena/processes/warden/inherited_limits.hpp"
#include "arena/processes/warden/meter.hpp"
#include "arena/processes/warden/require.hpp"
#include "arena/processes/warden/scratch.hpp"
#include "arena/processes/warden/start.hpp"
#include "arena/processes/warden/watch.hpp"
#include "arena/processes/wire.hpp"

namespace congkak::warden {
namespace {

using arena::kWardenSocket;

void guard(const arena::Launch& launch) {
  require(::prctl(PR_SET_CHILD_SUBREAPER, 1) == 0, "cannot adopt a bot's processes");
  const Scratch scratch(launch.confinement);
  const std::string low_limit = reset_inherited_limits(launch.limits);
  Watch watch(launch.confinement && !launch.confinement->build_folder.empty());
  const Started bot = start(launch, scratch.path());
  for (int stream = 0; stream < kWardenSocket; ++stream) ::close(stream);
  arena::send_report(kWardenSocket, {.pid = bot.pid});
  // Use all of the arena's cores. On its court's core alone, the bot could keep us from running.
  arena::set_cores(0, {}, ::getppid());

  Meter meter(launch, scratch);
  arena::Ending ending =
      bot.refusal.value_or(watch.until_end(bot.pid, meter, bot.maps_requests.get()));
  if (watch.was_killed_for_memory(ending, meter)) {
    // A bot that grows fast can go over its limit and be killed before the warden looks.
    ending = meter.measure_peak(bot.pid).value_or(ending);
    ending.killed_for_memory = ending.kind != arena::Ending::Kind::memory;
  }
  ending.disk_was_full = scratch.is_disk_full();  // before the bot's own files are removed
  ending.low_limit = low_limit;
  arena::send_report(kWardenSocket, {.pid = bot.pid, .ending = ending});
  // The arena may signal the bot's group until it closes the socket, so keep the id from reuse.
  for (char byte = 0; ::read(kWardenSocket, &byte, 1) > 0;) continue;
}

}  // namespace
}  // namespace congkak::warden

int main() {
  using namespace congkak;
  try {
    const auto launch = arena::receive_launch(arena::kWardenSocket);
    if (!launch) {
      std::fputs("congkak-warden is started by congkak, once for each bot.\n", stderr);
      return 2;
    }
    warden::guard(*launch);
    return 0;
  } catch (const std::exception& error) {
    arena::send_report(arena::kWardenSocket, {.failure = error.what()});
    return 1;
  }
}
