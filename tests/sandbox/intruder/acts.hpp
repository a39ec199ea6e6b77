#pragma once

#include <cstdlib>
#include <map>
#include <string>

namespace congkak::intruder {

/// An act says whether it succeeded, and otherwise leaves the cause in `errno`.
using Acts = std::map<std::string, bool (*)()>;

/// Each tries one thing that the sandbox forbids, on the test's own file, port or process.
Acts trespasses();
/// Each takes a fixed amount, at most 256 MiB or 64 processes, and keeps it.
Acts excesses();

inline const char* setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// The target is in the environment, since a file in the command would be the bot's own.
inline const char* target() { return setting("TARGET"); }
inline int target_number() { return std::atoi(target()); }
inline std::string in_scratch(const std::string& name) { return setting("TMPDIR") + ("/" + name); }

}  // namespace congkak::intruder
