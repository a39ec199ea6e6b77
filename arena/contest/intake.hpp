#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/stored_copy.hpp"
#include "arena/contest/bundle.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

struct BotFile;
class BuildFolder;

/// A file, archive or folder handed in to `submit`.
struct Upload {
  std::string path;
  std::string name;                  ///< Empty: that in its bot.yaml, or else the path's.
  std::vector<std::string> command;  ///< Like `build`, empty unless the organiser gave it.
  std::vector<std::string> build;
  /// It is one of a folder of uploads. Then `command` and `build` apply only if it does not say
  /// itself how to start.
  bool among_many = false;
  std::string objection;  ///< A reason to refuse it unread.
};

/// The files, archives and folders in `folder`, each named after itself, so that no upload can
/// claim another's name. Throws InputError if there are none.
std::vector<Upload> uploads_in(const std::string& folder,
                               const std::vector<std::string>& arena_files);

/// What became of an Upload. Its texts are printable.
struct UploadResult {
  enum class Status : std::uint8_t { accepted, unchanged, refused };

  std::string name;
  Status status = Status::refused;
  std::optional<BotVersion> version;
  std::string reason;   ///< Of a refusal, in one line.
  std::string details;  ///< The build's output, or the last exchange with the bot.
  std::vector<std::string> remarks;
};

std::string_view to_string(UploadResult::Status status);

struct IntakeOptions {
  std::vector<std::string>
      arena_files;  ///< Real paths; never copied with a folder that holds them.
  BundleLimits size;
  std::chrono::seconds build_time{300};
  TimeControl time;  ///< `time` and `limits` are for the check.
  Limits limits;
  /// Advice to append to the refusal of an upload that does not say how to start it.
  std::string command_advice;
  std::stop_token stop;
};

/// Unpacks, builds, checks and keeps uploads, and records each attempt.
class Intake {
 public:
  /// The submissions folder must be among the sandbox's secrets.
  Intake(const Database& database, const Sandbox& sandbox, IntakeOptions options);

  /// What is wrong with the upload is in the result. The machine's failures are thrown.
  UploadResult take(const Upload& upload) const;

 private:
  void accept(const Upload& upload, const BuildFolder& build_folder, UploadResult& result) const;
  StoredCopy check_copy(const BotFile& bot_file, const std::string& folder, Manifest files,
                        UploadResult& result) const;
  std::string built(const BotFile& bot_file, const BuildFolder& build_folder) const;
  std::vector<std::string> check(const LocatedProgram& located) const;

  const Database& database_;
  const Sandbox& sandbox_;
  IntakeOptions options_;
  std::string submissions_;
};

}  // namespace congkak::arena
