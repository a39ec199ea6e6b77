#include "arena/contest/hosting/checking.hpp"

#include <set>

#include "arena/common/files.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/hosting/work_loop.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/teams.hpp"
#include "arena/games/cores.hpp"
#include "arena/store/game_pages.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/verdicts.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {

namespace {

constexpr int kMostTries = 10;
constexpr std::int64_t kLossesAnalysed = 5;

IntakeOptions hosted_intake(const ContestSpec& contest, const std::stop_token& stop) {
  IntakeOptions options = intake_options_for(contest);
  options.size.mebibytes = 5 * contest.hosting.upload_mb;
  options.build_mebibytes = 256;
  options.build_time = std::chrono::seconds(120);
  options.names_twins = false;
  options.stop = stop;
  return options;
}

std::int64_t bytes_below(const std::string& folder) {
  constexpr std::int64_t kBlock = 4096;
  std::int64_t bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    bytes += kBlock + (entry.is_symlink() || entry.is_directory()
                           ? 0
                           : static_cast<std::int64_t>(entry.file_size()));
  return bytes;
}

void check_upload(const Hosted::Log& log, const Database& database, const ContestSpec& contest,
                  const StoredUpload& stored, const std::stop_token& stop) {
  const Sandbox sandbox(SandboxMode::strict, true,
                        arena_files(contest.ladder.tournament, database.path()));
  const Intake intake(database, sandbox, hosted_intake(contest, stop));
  begin_check(database, stored.id);
  // The team is read only now, because erase_team() waits for a check that has begun.
  const StoredTeam owner = load_stored_team(database, stored.team);
  if (owner.is_erased) return end_check(database, stored, 0);
  const std::string& team = owner.name;
  Upload upload{
      .arrival = {.source = stored.file, .attempt = stored.attempt(), .sent = stored.sent},
      .read =
          [&](BundleLimits limits) {
            Bundle bundle(limits);
            bundle.add(stored.file, {upload_content(database, stored.id).value_or("")});
            return bundle;
          },
      .is_one_file = !is_archive(stored.file),
      .name = team};
  if (stored.tries >= kMostTries)
    upload.objection =
        "it could not be checked: the site stopped each time that it tried; tell the organiser";
  try {
    const UploadResult result = intake.take(upload);
    const bool is_new = result.status == UploadResult::Status::accepted && !result.is_older_version;
    end_check(database, stored,
              std::ssize(result.details) +
                  (is_new ? bytes_below(program_of(database, *result.version).dir) : 0));
    log(team + ": " +
        (result.version ? "accepted version " + std::to_string(result.version->number)
                        : "refused an upload"));
  } catch (const std::exception&) {
    postpone_check(database, stored.id);
    throw;
  }
}

/// Goes round the teams, a game at a time, so that an upload never waits long.
class LossFinder {
 public:
  LossFinder(std::string ladder, const Database& database)
      : ladder_(std::move(ladder)), database_(database) {}

  /// Returns false after a whole round that found nothing.
  bool step(const Analyse& analyse) {
    if (round_.empty()) {
      round_ = latest_submissions(database_);
      std::erase_if(round_, [&](const BotVersion& version) {
        return judged_[version.id] >= kLossesAnalysed;
      });
      has_found_ = false;
    }
    if (round_.empty()) return false;
    const BotVersion version = std::move(round_.back());
    round_.pop_back();
    for (const auto id :
         newest_games(database_, {.tournament = ladder_, .bot = version.name, .bot_lost = true},
                      kLossesAnalysed)) {
      const GameSummary game = load_summary(database_, id);
      if (game.versions[game.bots.south == version.name ? Seat::south : Seat::north] !=
              version.number ||
          !seen_.insert(id).second)
        continue;
      if (load_verdicts(database_, id).empty()) analyse(database_, id);
      ++judged_[version.id];
      has_found_ = true;
      break;
    }
    return has_found_ || !round_.empty();
  }

 private:
  std::string ladder_;
  const Database& database_;
  std::vector<BotVersion> round_;
  bool has_found_ = false;
  std::map<std::int64_t, int> judged_;
  std::set<std::int64_t> seen_;
};

}  // namespace

void check_uploads(Hosted& hosted, const Database& database, const Analyse& analyse,
                   const std::stop_token& stop) {
  keep_this_thread_on(hosted.service_cores);
  LossFinder losses(hosted.contest()->ladder.tournament.name, database);
  const auto step = [&] {
    const auto core = hosted.take_shared_core();
    const auto contest = hosted.contest();
    const auto waiting = waiting_uploads(database, contest->name);
    if (waiting.empty()) return losses.step(analyse);
    check_upload(hosted.log, database, *contest, waiting.front(), stop);
    return true;
  };
  work_until_stopped(hosted, "checking", database, step, INT64_MAX, stop);
}

void check_waiting_uploads(const Database& database, const ContestSpec& contest,
                           const Hosted::Log& log, const std::stop_token& stop) {
  if (waiting_uploads(database, contest.name).empty() || is_running(database.path(), "a host"))
    return;
  const RunLock lock(database.path(), "a host");
  for (const StoredUpload& upload : waiting_uploads(database, contest.name))
    check_upload(log, database, contest, upload, stop);
}

}  // namespace congkak::arena
