#include "arena/contest/hosting/following.hpp"

#include <sys/stat.h>

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/config/config.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/hosting/work_loop.hpp"
#include "arena/contest/references.hpp"

namespace congkak::arena {
namespace {

/// Differs after any change to one of the contest's files.
std::string stamp_of_files(const ContestSpec& contest) {
  std::vector<std::string> paths{contest.ladder.tournament.config.path, contest.hosting.about};
  if (contest.roster)
    paths.insert(paths.end(), contest.roster->files.begin(), contest.roster->files.end());
  std::string stamp;
  for (const std::string& path : paths) {
    struct stat status{};
    ::stat(path.c_str(), &status);
    stamp += fmt::format("{} {} {}.{} ", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                         status.st_ctim.tv_nsec);
  }
  return stamp;
}

}  // namespace

EditFollower::EditFollower(Hosted& hosted)
    : hosted_(hosted), stamp_(stamp_of_files(*hosted.contest())) {
  const std::string path = hosted.contest()->ladder.tournament.config.path;
  if (fs::is_regular_file(path)) configured_database_ = database_of_config(path);
}

void EditFollower::follow(const Database& database, const std::stop_token& stop) {
  // What came through a pipe cannot be read again.
  if (!fs::is_regular_file(hosted_.contest()->ladder.tournament.config.path)) return;
  const auto step = [&] {
    const std::string before = stamp_of_files(*hosted_.contest());
    rest(std::chrono::milliseconds(300), stop);
    // Half a roster may be a valid one, so a file that is still being written is left alone.
    if (before == stamp_ || before != stamp_of_files(*hosted_.contest())) return true;
    try {
      take_up_edit(database, stop);
    } catch (const InputError& error) {
      throw InputError(std::string(error.what()) +
                       "; until that is mended, the host keeps the settings that it had");
    }
    stamp_ = before;
    return true;
  };
  work_until_stopped(hosted_, "following edits", database, step, INT64_MAX, stop);
}

void EditFollower::take_up_edit(const Database& database, const std::stop_token& stop) {
  const auto old = hosted_.contest();
  const std::string& path = old->ladder.tournament.config.path;
  HostedContest edited = hosted_.prepared(load_contest(path));
  if (edited.name != old->name || database_of_config(path) != configured_database_) {
    throw InputError(path +
                     ": a new 'name' or 'database' makes it another contest; change it back, or "
                     "start the host again");
  }
  load_teams(database, edited);  // Refuses a reference that has a team's name.
  std::ranges::for_each(copy_references(database, edited, stop), hosted_.log);
  Transaction transaction(database);
  enrol_teams(database, edited);
  transaction.commit();
  hosted_.set_contest(std::move(edited));
  hosted_.log("the contest's files have changed, and the host follows them");
}

}  // namespace congkak::arena
