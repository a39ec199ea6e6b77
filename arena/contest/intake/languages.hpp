#pragma once

#include <string>
#include <vector>

#include "arena/processes/sandbox/sandbox.hpp"

namespace congkak::arena {

/// A language in which an upload can be written on this machine.
struct Language {
  std::string name;     ///< Such as `C++`.
  std::string program;  ///< Its compiler or interpreter, such as `c++`.
  std::string version;  ///< The program's; empty if it gives none.
  /// Of Python: what is installed besides the standard library, such as `numpy 1.24.2`.
  std::vector<std::string> packages;
};

/// Runs each compiler and interpreter in the sandbox, and leaves out those that fail there.
/// `grants` are the extra paths that a team's bot may read.
std::vector<Language> find_languages(const Sandbox& sandbox,
                                     const std::vector<std::string>& grants);

}  // namespace congkak::arena
