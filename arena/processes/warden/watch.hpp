#pragma once

#include "arena/common/descriptor.hpp"
#include "arena/processes/child.hpp"
#include "arena/processes/warden/meter.hpp"
#include "arena/processes/warden/oom_kills.hpp"

namespace congkak::warden {

/// Waits on the warden's children. The destructor kills all descendants, even those that left the
/// bot's process group.
class Watch {
 public:
  explicit Watch(bool is_build);
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  /// Returns when the bot has ended, gone over a limit, or been given up by the arena. Its process
  /// group has then been killed, and its first process is left unreaped.
  arena::Ending until_end(int bot, Meter& meter, int maps_requests);

  /// After until_end(): whether the kernel has killed the bot, or a process of it, to free memory.
  bool was_killed_for_memory(const arena::Ending& ending, const Meter& meter) const;

 private:
  enum class Event : std::uint8_t { none, signal, dismissed };

  Event wait(int socket, int milliseconds, int maps_requests = -1) const;

  arena::Descriptor signals_;
  OomKills oom_kills_;
  const bool is_build_;
};

}  // namespace congkak::warden
