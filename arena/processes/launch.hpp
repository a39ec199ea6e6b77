#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/common/model/bot_spec.hpp"

namespace congkak::arena {

/// A placeholder in the environment for the path of the scratch folder, which each process gets
/// anew.
inline constexpr std::string_view kScratchMark = "\x01scratch\x01";
/// A placeholder in a system call filter for the id of the bot's first process. No real id is as
/// high.
inline constexpr unsigned kOwnPidMark = 0x7ead'beef;

/// What the warden locks a program into.
struct Confinement {
  int landlock_abi = 0;               ///< 0: files are not confined.
  std::vector<std::string> readable;  ///< Files and whole folders, to read and to run.
  std::vector<std::string> filters;   ///< Seccomp programs, in the order of loading.
  std::string scratch_parent;         ///< Where the scratch folder is made.
  std::string build_folder;           ///< Of a build: writable, and counted as scratch space.
  std::string maps_filter;            ///< A seccomp program for warden/own_maps.hpp, or empty.
};

/// All that is needed to start a program. Sandbox::admit makes it.
struct Launch {
  std::string executable;
  std::vector<std::string> arguments;    ///< From the program's own name on.
  std::vector<std::string> environment;  ///< NAME=VALUE; nothing else is inherited.
  std::string dir;
  Limits limits;
  std::optional<Confinement> confinement;
  std::vector<int> cores;  ///< Empty: any that the arena may use.
  BotOptions options;      ///< For its `game` messages; the warden does not get them.
};

}  // namespace congkak::arena
