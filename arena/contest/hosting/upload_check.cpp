#include "arena/contest/hosting/upload_check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/free_space.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/teams.hpp"
#include "arena/processes/machine_trouble.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {
namespace {

constexpr int kMostTries = 10;
constexpr int kMostMemoryFailures = 3;
constexpr std::int64_t kBuildMebibytes = 256;

/// What a build, or the bot in its check, may write if the disks have room for it.
std::int64_t promised_mebibytes(const ContestSpec& contest) {
  return std::max(unpacked_mebibytes(contest) + kBuildMebibytes,
                  contest.ladder.team.limits.scratch_mb);
}

/// What checks can write and still leave room for the database.
std::int64_t spare_mebibytes(const Database& database) {
  constexpr std::int64_t kKeptFree = 16;
  const std::int64_t free = std::min(free_bytes(fs::absolute(database.path()).parent_path()),
                                     free_bytes(temporary_folder()));
  return (free >> 20) - kKeptFree;
}

/// On a small disk, a check may use only the space that there is. A build that would fill the disk
/// then meets its own limit first, and is refused. With less than the least space that an ordinary
/// bot needs, the machine is to blame: see rule_out_machine().
IntakeOptions hosted_intake(const Database& database, const ContestSpec& contest,
                            const std::stop_token& stop) {
  constexpr std::int64_t kLeastMebibytes = 32;
  IntakeOptions options = intake_options_for(contest);
  // A team reads its check's log, and must not learn the rules of a hidden stage from it.
  options.games = {CheckedGame::of(contest.ladder.tournament.conditions)};
  options.size.mebibytes = unpacked_mebibytes(contest);
  options.build_mebibytes = kBuildMebibytes;
  options.disk_mebibytes = std::max(spare_mebibytes(database), kLeastMebibytes);
  options.limits.scratch_mb = std::min(options.limits.scratch_mb, options.disk_mebibytes);
  options.build_time = std::chrono::seconds(120);
  options.names_twins = false;
  options.stop = stop;
  return options;
}

/// Why the upload is not tried again; empty if it is.
std::string reason_to_give_up(const StoredUpload& stored) {
  if (stored.tries >= kMostTries)
    return "it could not be checked: the site stopped each time that it tried; tell the organiser";
  if (stored.memory_failures >= kMostMemoryFailures)
    return "it could not be checked: the site's machine ran out of memory each time that it "
           "tried; make the bot and its build use less, or tell the organiser";
  return "";
}

std::int64_t bytes_below(const std::string& folder) {
  constexpr std::int64_t kBlock = 4096;
  std::int64_t bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const bool is_file = !entry.is_symlink() && !entry.is_directory();
    bytes += kBlock + (is_file ? static_cast<std::int64_t>(entry.file_size()) : 0);
  }
  return bytes;
}

/// Returns the news for the host's log.
std::string take_as_version(const Database& database, const Intake& intake, const Upload& upload,
                            const StoredUpload& stored) {
  const UploadResult result = intake.take(upload);
  const bool is_new = result.status == UploadResult::Status::accepted && !result.is_older_version;
  end_check(database, stored, std::string(to_string(result.status)),
            std::ssize(result.details) +
                (is_new ? bytes_below(program_of(database, *result.version).dir) : 0));
  return result.version ? "accepted version " + std::to_string(result.version->number)
                        : "refused an upload";
}

void take_as_trial(const Database& database, const Intake& intake, const Upload& upload,
                   const StoredUpload& stored) {
  const TrialCheck checked = intake.check_trial(upload, *stored.trial);
  Transaction transaction(database);
  end_trial_check(database, *stored.trial, checked);
  delete_upload(database, stored.id);
  transaction.commit();
}

}  // namespace

void check_upload(const Database& database, const ContestSpec& contest, const StoredUpload& stored,
                  const Hosted::Log& log, const std::stop_token& stop, const OnWait& during_build) {
  const Sandbox sandbox(SandboxMode::strict, true,
                        arena_files(contest.ladder.tournament, database.path()));
  IntakeOptions options = hosted_intake(database, contest, stop);
  options.during_build = during_build;
  const Intake intake(database, sandbox, options);
  // erase_team() waits for a check that has begun, and empties the queue of one that has not.
  if (!begin_check(database, stored)) return;
  try {
    const auto read = [&](BundleLimits limits) {
      Bundle bundle(limits);
      bundle.add(stored.file, {upload_content(database, stored.id).value_or("")});
      return bundle;
    };
    const Upload upload{
        .arrival = {.source = stored.file, .attempt = stored.attempt(), .sent = stored.sent},
        .read = read,
        .is_one_file = !is_archive(stored.file),
        .name = load_stored_team(database, stored.team).name,
        .objection = reason_to_give_up(stored)};
    if (stored.trial) return take_as_trial(database, intake, upload, stored);
    std::string news = upload.name + ": " + take_as_version(database, intake, upload, stored);
    if (options.disk_mebibytes < promised_mebibytes(contest)) {
      news += fmt::format("; disk space is short, so its check could use only {} MiB of {}",
                          options.disk_mebibytes, promised_mebibytes(contest));
    }
    log(news);
  } catch (const std::exception& error) {
    postpone_check(database, stored.id, dynamic_cast<const OutOfMemory*>(&error) != nullptr);
    throw;
  }
}

bool has_disk_for_checks(const Database& database, const ContestSpec& contest,
                         std::int64_t checks) {
  return spare_mebibytes(database) >= checks * promised_mebibytes(contest);
}

std::int64_t unpacked_mebibytes(const ContestSpec& contest) {
  return 5 * contest.hosting.upload_mb;
}

}  // namespace congkak::arena
