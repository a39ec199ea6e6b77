#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// A file that a team has sent to the site. Its verdict is the submission whose Arrival::attempt is
/// attempt().
struct StoredUpload {
  std::int64_t id = 0;
  std::int64_t team = 0;
  std::string file;
  std::int64_t sent = 0;
  std::int64_t bytes = 0;  ///< Of the file; once it is checked, of what it added to the disk.
  int tries = 0;           ///< Checks that were begun and never ended, as when the host was killed.
  std::string state;       ///< `queued`, `checking` or `done`.

  std::string attempt() const { return "upload " + std::to_string(id); }
};

/// Within the caller's transaction. Returns its id.
std::int64_t queue_upload(const Database& database, const StoredUpload& upload,
                          const std::string& content);

std::optional<StoredUpload> find_upload(const Database& database, const std::string& contest,
                                        std::int64_t id);
/// Oldest first.
std::vector<StoredUpload> uploads_of(const Database& database, std::int64_t team);
/// The uploads that are not done, in the order in which they will be checked. The teams take turns.
std::vector<StoredUpload> waiting_uploads(const Database& database, const std::string& contest);
/// An upload is kept until it is checked. A small or refused one stays until the team's next is
/// checked, for the page's editor and for the organiser.
std::optional<std::string> upload_content(const Database& database, std::int64_t id);

/// The last upload of each team whose last upload was refused, with the reason.
std::vector<std::pair<StoredUpload, std::string>> refused_uploads(const Database& database,
                                                                  const std::string& contest);

void begin_check(const Database& database, std::int64_t id);
/// Puts the upload back in the queue after a stop or a failure of the machine, which is not the
/// upload's doing.
void postpone_check(const Database& database, std::int64_t id);
void end_check(const Database& database, const StoredUpload& upload, std::int64_t bytes_kept);

}  // namespace congkak::arena
