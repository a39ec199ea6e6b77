#include "arena/store/schema.hpp"

#include <map>
#include <string_view>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/store/migrations/unlisted_copies.hpp"
#include "arena/store/views.hpp"

namespace congkak::arena {

/// The files of migrations/, by name. Those called N-TOPIC.sql take a database from version N - 1
/// to N, in the order of their names. The files of a released version are never edited.
const std::map<std::string_view, std::string_view>& migration_files();

namespace {

constexpr int kNewestVersion = 4;

}  // namespace

int schema_version(const Database& database) {
  const auto version = database.number("PRAGMA user_version").value_or(0);
  if (version > kNewestVersion || version < 0) {
    throw InputError(fmt::format(
        "{} is from a newer congkak (schema version {}; this one knows {}), and was left as it "
        "is; upgrade congkak to use it",
        database.path(), version, kNewestVersion));
  }
  return static_cast<int>(version);
}

int newest_schema_version() { return kNewestVersion; }

void upgrade_schema(const Database& database) {
  drop_views(database);
  for (int version = schema_version(database) + 1; version <= kNewestVersion; ++version) {
    for (const auto& [name, sql] : migration_files()) {
      if (name.starts_with(fmt::format("{}-", version))) database.execute(std::string(sql));
    }
    if (version == 3) list_unlisted_copies(database);
  }
  create_views(database);
  database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                               kApplicationId, kNewestVersion));
}

}  // namespace congkak::arena
