#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/common/arguments.hpp"

namespace congkak::arena {

struct Parameter {
  std::string name;   ///< `--limit` is an option; `GAME` is positional, and required.
  std::string value;  ///< What an option takes, such as `N`; empty for a flag.
  std::string help;
  bool optional = false;  ///< Of a positional parameter.
  bool repeated = false;
};

/// The sections of `congkak --help`, in order.
enum class Topic : std::uint8_t { playing, writing_bots, organising, results, engine, setup };

/// A function `Command NAME_command()` in arena/cli/commands is all that it takes to add one.
struct Command {
  std::string name;
  Topic topic = Topic::results;
  std::string summary;
  std::vector<Parameter> parameters;
  std::string footer;  ///< Examples and remarks, below the options.
  /// Returns the exit status, or throws one of the errors in arena/common/errors.hpp.
  int (*run)(const Arguments&) = nullptr;
};

/// Parses the command line, runs the command, reports its error and returns the exit status.
int dispatch(std::vector<Command> commands, std::vector<std::string> words);

}  // namespace congkak::arena
