#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/bot_spec.hpp"

namespace congkak::arena {

/// A program whose files were found and look fit to run. All paths are absolute.
struct LocatedProgram {
  Program program;
  std::string executable;
  /// Its executable unless that is a system's interpreter, the files and folders that its arguments
  /// name, and `dir` if it owns that.
  std::vector<std::string> own_files;
  /// What runs it: the executable if that is an interpreter, and those that `#!` lines lead to.
  std::vector<std::string> interpreters;
  std::vector<std::string> arena_files;  ///< As given to locate.
};

/// Throws InputError with the cause in plain words and no place. `arena_files`, such as the
/// database, are no part of the bot's version even if they lie in its `dir`.
LocatedProgram locate(const Program& program, const std::vector<std::string>& arena_files = {});

/// The executable with this bare name, beside congkak or else on PATH.
std::optional<std::string> find_command(const std::string& name);

/// Whether this is an interpreter, compiler or launcher in some `bin` folder, such as python3.12.
bool is_interpreter(const std::string& executable);

/// What may be paths in an argument: itself, and the parts of `--model=FILE` or `a.jar:b.jar`.
std::vector<std::string> possible_paths(const std::string& argument);

}  // namespace congkak::arena
