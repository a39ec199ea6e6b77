#include "arena/store/stored_copies.hpp"

namespace congkak::arena {

StoredCopy load_copy(const Database& database, const std::string& folder) {
  StoredCopy copy;
  if (Query row = database.query("SELECT runtime FROM stored_copy WHERE folder = ?", folder);
      row.next())
    copy.runtime = row.text("runtime");
  for (Query row = database.query("SELECT path, digest FROM stored_file WHERE folder = ?", folder);
       row.next();) {
    copy.files[row.text("path")] = row.text("digest");
  }
  return copy;
}

void store_copy(const Database& database, const std::string& folder, const StoredCopy& copy) {
  database.query("DELETE FROM stored_file WHERE folder = ?", folder).run();
  database
      .query("INSERT OR REPLACE INTO stored_copy (folder, runtime) VALUES (?, ?)", folder,
             copy.runtime)
      .run();
  Query add(database, "INSERT INTO stored_file (folder, path, digest) VALUES (?, ?, ?)");
  for (const auto& [path, digest] : copy.files) add.with(folder, path, digest).run();
}

}  // namespace congkak::arena
