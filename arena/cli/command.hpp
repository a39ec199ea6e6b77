#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace congkak::arena {

/// What the user typed, by the names of the command's parameters. Bad values throw InputError.
class Arguments {
 public:
  void set(const std::string& name, std::vector<std::string> values);

  bool has(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  /// Of a parameter that is required.
  const std::string& operator[](const std::string& name) const;
  /// Of a parameter that is repeated.
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t least,
                                      std::int64_t most) const;
  std::optional<double> real(const std::string& name, double least, double most) const;
  /// The value's place among `words`.
  std::optional<int> one_of(const std::string& name, const std::vector<std::string>& words) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Parameter {
  std::string name;   ///< `--limit` is an option; `GAME` stands by its position and is required.
  std::string value;  ///< What an option takes, such as `N`; empty for a flag.
  std::string help;
  bool optional = false;  ///< For one that stands by position.
  bool repeated = false;
};

/// The sections of `congkak --help`, in order.
enum class Topic : std::uint8_t { playing, writing_bots, organising, results, engine, setup };

/// A function `Command NAME_command()` in arena/commands is all that it takes to add one.
struct Command {
  std::string name;
  Topic topic = Topic::results;
  std::string summary;
  std::vector<Parameter> parameters;
  std::string footer;  ///< Examples and remarks, below the options.
  /// Returns the exit status, or throws one of the errors in arena/base/errors.hpp.
  int (*run)(const Arguments&) = nullptr;
};

/// Parses the command line, runs the command, reports its error and returns the exit status.
int dispatch(std::vector<Command> commands, std::vector<std::string> words);

}  // namespace congkak::arena
