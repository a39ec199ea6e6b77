#include "arena/contest/actions/erase_action.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <set>
#include <thread>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/hosting/hosted.hpp"
#include "arena/contest/hosting/trial_files.hpp"
#include "arena/contest/intake/build_folder.hpp"
#include "arena/contest/name_finder.hpp"
#include "arena/games/transcript.hpp"
#include "arena/processes/leftovers.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/erasing.hpp"
#include "arena/store/game_seats.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/teams.hpp"
#include "arena/tournament/stored_setup.hpp"

namespace congkak::arena {
namespace {

std::string unused_neutral_name(const Database& database) {
  const std::vector<std::string> taken = names_in_use(database, std::nullopt);
  for (int number = 1;; ++number) {
    std::string name = fmt::format("erased-{}", number);
    if (std::ranges::count(taken, name) == 0) return name;
  }
}

/// What could still write the team's code or output; empty if nothing could.
std::string work_on_team(const Database& database, const ContestSpec& contest,
                         const StoredTeam& team) {
  std::vector<std::string> tournaments = tournaments_entered(database, team.bot);
  for (const Challenge& challenge : waiting_challenges(database, contest.name)) {
    if (challenge.team == team.id) tournaments.push_back(challenge.tournament(contest.name));
  }
  for (const std::string& tournament : tournaments) {
    if (is_running(database.path(), tournament)) return in_quotes(tournament) + " is being played";
  }
  const bool is_checked =
      is_being_checked(database, team.id) && is_running(database.path(), "a host");
  return is_checked ? "its upload is being checked" : "";
}

/// Deletes the team's own transcripts. In the others, it writes stars over the names, in place,
/// since a run may be adding to the file.
void erase_from_files(const fs::path& folder, const std::vector<std::string>& names,
                      const NameFinder& finder) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const auto& entry : fs::recursive_directory_iterator(folder, missing)) {
    if (entry.is_regular_file() && entry.path().extension() == ".log")
      files.push_back(entry.path());
  }
  for (const fs::path& path : files) {
    if (std::ranges::any_of(names, [&](const std::string& name) {
          const std::string file = path.filename(), own = as_file_name(name);
          return file.starts_with(own + ".table-") || file == own + ".workers.log";
        })) {
      fs::remove(path);
      continue;
    }
    const auto found = finder.find_in(read_file(path, SIZE_MAX - 1));
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    for (const auto& [offset, size] : found)
      file.seekp(static_cast<std::streamoff>(offset)) << std::string(size, '*');
    if (!file.flush()) throw Failure("cannot write " + path.string());
  }
}

/// A roster may have `Wong, Zedekiah` where a notice or a note has `Zedekiah Wong`.
std::vector<std::string> with_spoken_forms(const std::vector<std::string>& names) {
  std::vector<std::string> forms = names;
  for (const std::string_view name : names) {
    const auto comma = name.find(',');
    if (comma == std::string_view::npos) continue;
    const auto family = trim(name.substr(0, comma)), given = trim(name.substr(comma + 1));
    forms.push_back(fmt::format("{} {}", given, family));
    forms.push_back(fmt::format("{} {}", family, given));
  }
  return forms;
}

std::set<fs::path> transcript_folders(const Database& database, const ContestSpec& contest,
                                      const std::string& bot) {
  std::set<fs::path> tops{contest.ladder.tournament.run.transcripts};
  for (const Stage& stage : contest.stages) tops.insert(stage.tournament.run.transcripts);
  tops.erase("");
  std::set<fs::path> folders{work_folder_of(database.path())};
  for (const std::string& tournament : tournaments_entered(database, bot)) {
    for (const fs::path& top : tops) folders.insert(top / as_file_name(tournament));
  }
  return folders;
}

/// The seeds follow from the bot's name, which is about to go. Its opponents need theirs to play a
/// game again.
void keep_seeds_of_games(const Database& database, const std::string& bot) {
  SetupFinder setups(database);
  for (const std::int64_t game : games_played_by(database, bot))
    store_game_seeds(database, game, setups.setup_of(game).seeds);
}

/// Within the caller's transaction. The files go before its commit, so that none is left behind
/// that the database no longer knows of. Returns the neutral name.
std::string erase_idle_team(const Database& database, const ContestSpec& contest,
                            const StoredTeam& team) {
  std::vector<std::string> names = personal_names(database, team.bot), roster_names, others;
  const FormerNames former = load_former_names(database, contest.name);
  const Roster roster = contest.roster.value_or(Roster{});
  for (const Roster::Member& member : roster.members) {
    const bool is_own =
        composed(present_name(contest, former, member.team).value_or("")) == composed(team.name);
    if (is_own) roster_names.push_back(member.team);
    std::ranges::copy(member.names, std::back_inserter(is_own ? names : others));
  }
  std::ranges::copy(names_in_use(database, std::nullopt), std::back_inserter(others));
  const NameFinder finder(with_spoken_forms(names), with_spoken_forms(others));
  std::string neutral = unused_neutral_name(database);

  keep_seeds_of_games(database, team.bot);
  // An unfinished challenge has the team's output under names such as `@trial` too.
  for (const Challenge& challenge : challenges_of(database, team.id))
    remove_tree(transcripts_of(challenge, contest.name, database.path()));
  for (const fs::path& folder : transcript_folders(database, contest, team.bot))
    erase_from_files(folder, names, finder);
  rewrite_free_texts(database, team.bot,
                     [&](const std::string& text) { return finder.replaced_in(text, neutral); });
  for (const std::string& hash : erase_stored_team(database, team, neutral, roster_names)) {
    const std::string folder = submissions_folder(database.path()) + "/" + hash;
    remove_tree(folder);
    if (fs::exists(folder)) throw Failure("cannot remove " + folder);
  }
  remove_spent_trials(database);
  record_action(database, contest.name, "erase", "a team is erased, and is now called " + neutral);
  return neutral;
}

std::string erase_when_idle(const Database& database, const ContestSpec& contest,
                            const std::string& name) {
  using namespace std::chrono_literals;
  const auto give_up_at = std::chrono::steady_clock::now() + 60s;
  while (true) {
    std::string work;
    {
      const BuildsPaused no_check(submissions_folder(database.path()));
      Transaction transaction(database);
      const StoredTeam team = require_enrolled_team(database, contest, name);
      if (team.is_erased) return team.name;
      work = work_on_team(database, contest, team);
      if (work.empty()) {
        std::string neutral = erase_idle_team(database, contest, team);
        transaction.commit();
        return neutral;
      }
    }
    if (std::chrono::steady_clock::now() > give_up_at)
      throw InputError(work + ", so nothing was erased; try again when that has ended");
    std::this_thread::sleep_for(250ms);
  }
}

}  // namespace

Erasure erase_team(const Database& database, const ContestSpec& contest, const std::string& name) {
  if (is_running(database.path(), kErasureLock))
    throw InputError("another team is being erased; try again when that has ended");
  const RunLock lock(database.path(), kErasureLock);
  const std::string neutral = erase_when_idle(database, contest, name);
  try {
    wipe_deleted_data(database);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("{}, so its file still holds what was deleted; to finish, erase {}",
                              failure.what(), neutral));
  }
  return {neutral, std::string(contest.roster ? "Take its people off the roster. " : "") +
                       "Delete any copies that you have made: downloads, backups, grade files, "
                       "reports and feedback pages."};
}

}  // namespace congkak::arena
