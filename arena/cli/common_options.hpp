#pragma once

#include <memory>
#include <string>

#include "arena/cli/command.hpp"
#include "arena/cli/database_path.hpp"
#include "arena/common/model/tournament_spec.hpp"
#include "arena/common/place.hpp"
#include "arena/reports/output/sheet.hpp"
#include "arena/store/database.hpp"
#include "engine/rules/notation.hpp"

/// Options that several commands share: each group, and the function that reads it.
namespace congkak::arena {

using Parameters = std::vector<Parameter>;
Parameters operator+(Parameters left, const Parameters& right);

/// `--format`
Parameters format_option();
OutputFormat output_format(const Arguments& arguments);

/// `--db` and `--config`
Parameters database_options();

/// Read-only. Throws InputError, saying where it looked, if there are no results.
std::unique_ptr<Database> read_results(const Arguments& arguments);
/// Opens the database for writing. Throws InputError if it does not exist yet.
std::unique_ptr<Database> change_results(const Arguments& arguments);

/// `--tournament`, and all the options above.
Parameters results_options();
/// The tournament that `--tournament` names, or else all, oldest first.
std::vector<std::int64_t> chosen_tournaments(const Arguments& arguments, const Database& database);
/// Prints the sheet. If it is empty, says that this database has no `things`, such as "games".
void print_findings(const Sheet& sheet, OutputFormat format, const Database& database,
                    const std::string& things);

/// `--rules`
Parameters rules_option();
Rules rules_from(const Arguments& arguments);

/// `--rules`, `--position` and `--moves`
Parameters position_options();
struct GivenPosition {
  StepLine line;
  State state;  ///< After the line's steps.
};
GivenPosition position_from(const Arguments& arguments);

}  // namespace congkak::arena
