#include "arena/cli/database_path.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/config/config.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/submissions.hpp"

namespace congkak::arena {
namespace {

std::string default_database() {
  const char* from_environment = std::getenv("CONGKAK_DB");
  return from_environment != nullptr && *from_environment != '\0' ? from_environment
                                                                  : "results/arena.db";
}

bool holds_contest(const std::string& path, const std::string& contest) {
  const auto database = Database::open_to_read(path);
  return database && find_contest(*database, contest);
}

/// Entries that were submitted without a contest's file count in any contest.
bool holds_entries_for(const std::string& path, const std::string& contest) {
  const auto database = Database::open_to_read(path);
  return database && !contest_attempts(*database, contest).empty();
}

}  // namespace

std::string database_path(const Arguments& arguments, const std::string& configured) {
  if (const auto path = arguments.text("--db")) {
    if (path->empty()) throw InputError("--db needs a file name");
    return *path;
  }
  const auto config = arguments.text("--config");
  if (config && may_be_contest_file(*config)) return contest_database_path(arguments, *config);
  const std::string path = config ? database_of_config(*config) : configured;
  return path.empty() ? default_database() : path;
}

std::string contest_database_path(const Arguments& arguments, const std::string& file) {
  if (arguments.has("--db")) return database_path(arguments);
  if (std::string named = database_of_config(file); !named.empty()) return named;
  std::string here = default_database();
  // What comes through a pipe has no folder.
  if (!fs::is_regular_file(file)) return here;
  std::string beside = fs::canonical(file).parent_path() / here;
  if (fs::weakly_canonical(beside) == fs::weakly_canonical(fs::absolute(here))) return here;
  const std::string contest = name_of_config(file);
  if (holds_contest(here, contest) ||
      (holds_entries_for(here, contest) && !holds_contest(beside, contest))) {
    throw InputError(
        fmt::format("{} leads to the database {}, but {} holds entries or results that could be "
                    "this contest's. "
                    "Say which is meant, with 'database:' in the file or with --db",
                    file, beside, fs::absolute(here).string()));
  }
  return beside;
}

}  // namespace congkak::arena
