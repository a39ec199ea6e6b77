#include "arena/store/migrations/unlisted_copies.hpp"

#include "arena/common/errors.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/store/stored_copies.hpp"

namespace congkak::arena {
namespace {

/// Empty if the folder is missing or cannot be read. A run or `verify` reports that later.
Manifest manifest_if_readable(const std::string& folder) try {
  return manifest_of(folder);
} catch (const InputError&) {
  return {};
}

}  // namespace

void list_unlisted_copies(const Database& database) {
  const auto folders = database.list<std::string>(
      "SELECT folder FROM version WHERE folder NOT NULL EXCEPT SELECT folder FROM stored_copy");
  for (const std::string& folder : folders) {
    // No interpreter has this name, so each run tries whether the bot still starts.
    store_copy(database, folder,
               {.files = manifest_if_readable(submissions_folder(database.path()) + "/" + folder),
                .runtime = "(not recorded)"});
  }
}

}  // namespace congkak::arena
