#include "arena/processes/sandbox/denial_hint.hpp"

#include <algorithm>

#include "arena/processes/program/paths.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Such as `The module 'numpy'`, if Python or Node has named it.
std::string missing_module(std::string_view output) {
  for (const std::string_view start : {"No module named '", "Cannot find module '"}) {
    const auto at = output.rfind(start);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = output.substr(at + start.size());
    return "The module " + in_quotes(rest.substr(0, rest.find_first_of("'\n")));
  }
  return "A class, module or library that it needs";
}

}  // namespace

std::string denial_hint(std::string_view bot_output, const Launch& launch) {
  if (!launch.confinement) return "";
  // Every upload has a folder of its own. Its author cannot change the config, so gets no advice
  // about that.
  const bool has_own_folder =
      std::ranges::count(launch.confinement->readable, real_path(launch.dir)) > 0;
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
    return std::string(
               "The sandbox refused a file. A bot reads only its own files and those that the "
               "organiser grants, and writes only in its scratch folder, $TMPDIR.") +
           (has_own_folder
                ? ""
                : " Its own files are those in its command. In a config, 'dir:' gives it "
                  "a whole folder, and 'read:' grants more.");
  }
  // These runtimes report a file that they may not read as one that is not there.
  if (says({"ModuleNotFoundError", "Cannot find module", "Could not find or load main class",
            "NoClassDefFoundError", "error while loading shared libraries"})) {
    return missing_module(bot_output) +
           (has_own_folder
                ? " is not among the bot's files, nor among the packages that bots can use here. "
                  "Nothing is installed for a bot: check the spelling, add the file if it is your "
                  "own, do without it, or ask the organiser for it."
                : " is not installed, or the sandbox hides it. Keep the bot's files in one folder "
                  "with a bot.yaml, and name that folder; or use 'dir:' or 'read:' in a config.");
  }
  return "";
}

}  // namespace congkak::arena
