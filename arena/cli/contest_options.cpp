#include "arena/cli/contest_options.hpp"

#include "arena/common/place.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/contest/teams.hpp"

namespace congkak::arena {

Parameters contest_options() {
  return {{"--config", "FILE", "The contest's file"},
          {"--db", "FILE", "The database, instead of the contest's"}};
}

ContestSpec contest_from(const Arguments& arguments) {
  if (!arguments.has("--config")) throw InputError("name the contest's file with --config");
  return load_contest(arguments["--config"]);
}

std::optional<ContestSpec> contest_if_given(const Arguments& arguments) {
  const auto path = arguments.text("--config");
  return path && is_contest_file(*path) ? std::optional(load_contest(*path)) : std::nullopt;
}

Moment moment_from(const Arguments& arguments, const std::string& name,
                   const std::optional<ContestSpec>& contest) {
  const auto zone = contest ? contest_zone(*contest) : std::nullopt;
  return at_place(name, [&] { return parse_moment(arguments[name], zone); });
}

}  // namespace congkak::arena
