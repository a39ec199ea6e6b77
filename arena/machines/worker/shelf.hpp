#pragma once

#include <condition_variable>
#include <map>
#include <stop_token>

#include "arena/common/files.hpp"
#include "arena/machines/worker/outbox.hpp"

namespace congkak::arena {

/// Changes when `dir`, or one of the `files` in `folder`, is removed or touched. It does so even if
/// the same bytes are put back, since a bot that is running would still be in the old folder.
std::string stamp_of_copy(const std::string& folder, const Manifest& files, const std::string& dir);

/// The bots' files on a worker's machine, each set in a folder that is named by its hash. All the
/// workers of one user there share it, and it outlasts them. A set is removed after a week without
/// use, or sooner if the disk is short.
class Shelf {
 public:
  /// It is made in `parent`, or if that is empty in the temporary folder. Throws Failure.
  Shelf(const std::string& parent, Outbox& outbox);
  ~Shelf();
  Shelf(const Shelf&) = delete;
  Shelf& operator=(const Shelf&) = delete;

  /// A folder for this worker alone, which ends with it.
  const fs::path& own_folder() const { return own_; }
  /// What bots must not read. A program in the first counts as a submission: see Sandbox::admit.
  std::vector<std::string> secrets() const { return {top_ / "submissions", top_ / "workers"}; }

  /// The folder with the program's files. If they are missing or damaged, it asks the arena for
  /// them, and waits. Any thread may call it.
  fs::path fetch(const PortableProgram& program, const std::stop_token& stop);
  /// Whether the worker's own folder has been removed, as by a program that cleans /tmp.
  bool is_gone() const;

  // For the thread that reads the arena's messages.
  void add(const message::FilePart& part);
  void complete(const std::string& hash);

 private:
  void remove_old();
  void write(const message::FilePart& part);

  fs::path top_;
  fs::path own_;
  Outbox& outbox_;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::map<std::string, fs::path> awaited_;  ///< By hash, the folder that the files are for.
  std::map<std::string, std::string>
      errors_;  ///< By hash, why the last files could not be written.
};

}  // namespace congkak::arena
