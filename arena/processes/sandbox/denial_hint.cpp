#include "arena/processes/sandbox/denial_hint.hpp"

#include <algorithm>

namespace congkak::arena {

std::string denial_hint(std::string_view bot_output) {
  const auto says = [&](std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
      return bot_output.find(phrase) != std::string_view::npos;
    });
  };
  const bool file_denied = says({"Permission denied", "permission denied", "EACCES",
                                 "AccessDeniedException", "PermissionDenied"});
  const bool call_denied = says({"Operation not permitted", "operation not permitted", "EPERM"});

  if (says({"name resolution", "getaddrinfo", "UnknownHostException"}) ||
      (call_denied && says({"socket", "Socket", "connect", "urlopen"}))) {
    return "The sandbox allows no network connections. Put what the bot needs among its own files.";
  }
  if (file_denied && says({"SemLock", "/dev/shm", "shm_open"})) {
    return "The sandbox has no /dev/shm, which the locks, queues and pools of Python's "
           "multiprocessing need. Use threads, or processes with pipes.";
  }
  if (says({"Invalid cross-device link", "os error 18", "EXDEV"})) {
    return "Before Linux 5.19 the sandbox cannot let a file be moved or linked from one folder to "
           "another, which cargo does. Call the compiler itself, as in 'rustc -O main.rs', copy "
           "instead of moving, or use a newer kernel.";
  }
  if (says({"Failed to create CoreCLR"})) {
    return "In the sandbox .NET must be the bot's first process, or be started by a shell script.";
  }
  if (call_denied) {
    return "The sandbox refused a call. A bot cannot open a network connection, change a file's "
           "mode or times, signal another process, or leave its process group.";
  }
  if (file_denied) {
    return "The sandbox refused a file. A bot reads only its own files (those in its command, or "
           "all of its 'dir:' or submitted folder) and what 'read:' grants, and writes only in its "
           "scratch folder, $TMPDIR.";
  }
  // These runtimes report a file that they may not read as one that is not there.
  if (says({"ModuleNotFoundError", "Cannot find module", "Could not find or load main class",
            "NoClassDefFoundError", "error while loading shared libraries"})) {
    return "If the missing module or library is there, the sandbox may be hiding it. Give the "
           "bot's "
           "folder as 'dir:' or submit the whole folder, or grant the file with 'read:'.";
  }
  return "";
}

}  // namespace congkak::arena
