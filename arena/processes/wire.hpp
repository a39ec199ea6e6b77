#pragma once

// What the arena and a warden say on the socket between them. The arena sends a Launch. The warden
// reports the start and later the end. When the arena's side closes, for whatever reason, the
// warden kills what is left, clears up and exits.

#include <optional>
#include <string>

#include "arena/processes/child.hpp"
#include "arena/processes/launch.hpp"

namespace congkak::arena {

/// The warden's descriptor for the socket.
inline constexpr int kWardenSocket = 3;

struct WardenReport {
  int pid = 0;          ///< Of the program, and of its process group.
  Ending ending;        ///< In the second report.
  std::string failure;  ///< If not empty, the machine or the sandbox failed, and not the program.
};

/// These block. They give false or nothing if the other side has gone.
bool send_launch(int socket, Launch launch);
std::optional<Launch> receive_launch(int socket);
bool send_report(int socket, WardenReport report);
std::optional<WardenReport> receive_report(int socket);

}  // namespace congkak::arena
