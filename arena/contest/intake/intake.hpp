#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/bot_spec.hpp"
#include "arena/config/bot_file.hpp"
#include "arena/contest/intake/bundle.hpp"
#include "arena/games/check/check.hpp"
#include "arena/processes/capture.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/submissions.hpp"
#include "arena/store/teams.hpp"

namespace congkak::arena {

class BuildFolder;

/// A file, archive or folder that is handed in.
struct Upload {
  Arrival arrival;
  std::function<Bundle(BundleLimits)> read;  ///< What is wrong with the files throws InputError.
  bool is_one_file = false;                  ///< And that is no archive.
  std::string name;
  bool may_name_itself = false;      ///< A name in its bot.yaml comes before `name`.
  std::vector<std::string> command;  ///< Like `build`, empty unless the organiser gave it.
  std::vector<std::string> build;
  /// It is one of a class's uploads. Then `command` and `build` apply only to a folder or archive
  /// without a bot.yaml.
  bool among_many = false;
  std::string objection;  ///< A reason to refuse it unread.
};

/// The file, archive or folder at `path`, named after it. `arena_files` are left out of a folder.
Upload upload_at(const std::string& path, const std::vector<std::string>& arena_files);

/// What became of an Upload. Its texts are printable.
struct UploadResult {
  enum class Status : std::uint8_t { accepted, unchanged, refused };

  std::string name;
  Status status = Status::refused;
  std::optional<BotVersion> version;
  std::optional<std::int64_t> team;  ///< In a contest, the id of the team that it belongs to.
  bool is_older_version = false;  ///< It is the bot's current version again, after a later one was.
  std::string reason;             ///< Of a refusal, in one line.
  std::string details;  ///< Of a refusal: the build's output, or the last exchange with the bot.
  std::string chosen;   ///< How it is built and started, if that had to be worked out.
  std::vector<std::string> remarks;
};

std::string_view to_string(UploadResult::Status status);

struct IntakeOptions {
  BundleLimits size;
  std::int64_t build_mebibytes = 1024;      ///< What a build may add to the entry.
  std::int64_t disk_mebibytes = INT64_MAX;  ///< The most for both together, on a small disk.
  std::chrono::seconds build_time{300};
  OnWait during_build;
  /// `games`, `time`, `limits` and `grants` are for the check. A bot must pass it in one of the
  /// games, since it may have been written for only one stage.
  std::vector<CheckedGame> games{CheckedGame{}};
  TimeControl time;
  Limits limits;
  std::vector<std::string> grants;
  std::vector<std::string> reserved_names;  ///< Those of a contest's references.
  /// In a contest: the team that an entry of this name belongs to.
  std::function<std::optional<StoredTeam>(const Database&, const std::string& name)> team_of =
      [](const Database&, const std::string&) { return std::nullopt; };
  bool names_twins = true;  ///< Say which other bots have the same content.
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

  /// Builds and checks the code of the trial with this id, and keeps it in a folder of its own. It
  /// records nothing.
  TrialCheck check_trial(const Upload& upload, std::int64_t id) const;

 private:
  /// One upload on its way through.
  struct Job;

  void unpack(const Upload& upload, Job& job) const;
  /// Returns the folder with the result.
  std::string build(Job& job) const;
  StoredCopy check(const std::string& folder, Manifest files, Job& job) const;
  /// Notes the team of the job's name, and returns the name of the bot that keeps its entries.
  std::string assign_to_team(Job& job) const;
  void accept(const Upload& upload, Job& job) const;
  /// Puts the reason and the log into the job's result.
  void note_refusal(const InputError& error, Job& job) const;
  Program program_in(const std::string& folder, const BotFile& bot_file) const;
  std::string for_author(const std::string& text) const;

  const Database& database_;
  const Sandbox& sandbox_;
  IntakeOptions options_;
  std::string submissions_;
};

/// Of the upload and not of its build's output, which may differ each time.
std::string hash_of(const Bundle& bundle, const BotFile& bot_file);

}  // namespace congkak::arena
