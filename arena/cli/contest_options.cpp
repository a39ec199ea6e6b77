#include "arena/cli/contest_options.hpp"

#include "arena/cli/console.hpp"
#include "arena/config/config.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/store/contests.hpp"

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

bool is_by_person(const Arguments& arguments) {
  return arguments.one_of("--by", {"team", "person"}) == 1;
}

Parameters private_option() {
  return {
      {"--private", "", "Also show people's names, and what a hosted contest keeps from visitors"}};
}

Viewer viewer_from(const Arguments& arguments, const Database* database) {
  if (arguments.has("--private")) return {Viewer::Role::organiser};
  Viewer visitor;
  if (database == nullptr) return visitor;
  if (!has_secrets_from(*database, visitor.audience())) {
    if (has_aliases(*database))
      note("This shows aliases for people's names; --private shows the real ones.");
    return visitor;
  }
  note(
      "This shows what a hosted contest's visitors see. --private adds hidden stages, challenges, "
      "other tournaments, real names and what bots printed.");
  if (const auto config = arguments.text("--config"); config && is_contest_file(*config))
    visitor.contest = find_contest(*database, name_of_config(*config)).value_or(0);
  return visitor;
}

}  // namespace congkak::arena
