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
  int memory_failures = 0;   ///< Checks in which the machine ran out of memory.
  std::string state;         ///< `queued`, `checking` or `done`.
  std::string outcome;       ///< `accepted`, `unchanged` or `refused`, once it is done.
  bool has_content = false;  ///< Whether upload_content() still has it.
  /// Of a trial's file: the id of its challenge. Such a file exists only until it is checked, and
  /// has no submission.
  std::optional<std::int64_t> trial;

  std::string attempt() const { return "upload " + std::to_string(id); }
};

/// Within the caller's transaction. Returns its id.
std::int64_t queue_upload(const Database& database, const StoredUpload& upload,
                          const std::string& content);

std::optional<StoredUpload> find_upload(const Database& database, const std::string& contest,
                                        std::int64_t id);
/// Oldest first, without trials.
std::vector<StoredUpload> uploads_of(const Database& database, std::int64_t team);
/// The uploads and trials that are not done, in the order in which their checks will begin. The
/// teams take turns.
std::vector<StoredUpload> check_queue(const Database& database, const std::string& contest);
/// The queue without its trials.
std::vector<StoredUpload> waiting_uploads(const Database& database, const std::string& contest);
/// Whether the check of one of the team's uploads or trials has begun and not ended.
bool is_being_checked(const Database& database, std::int64_t team);

/// The file as it was sent. A small one is kept for the page's editor: for good if it changed the
/// team's bot, and else while it is among the team's last 50. A large one is kept only while it is
/// the team's last and is refused, for the organiser.
std::optional<std::string> upload_content(const Database& database, std::int64_t id);

/// Returns false if the upload is no longer in the queue.
bool begin_check(const Database& database, const StoredUpload& upload);
/// Puts the upload back in the queue after a stop or a failure of the machine.
void postpone_check(const Database& database, std::int64_t id, bool ran_out_of_memory);
/// `bytes_added` is the disk space of its version and its log.
void end_check(const Database& database, const StoredUpload& upload, const std::string& outcome,
               std::int64_t bytes_added);
/// For a trial's file, within the caller's transaction.
void delete_upload(const Database& database, std::int64_t id);

}  // namespace congkak::arena
