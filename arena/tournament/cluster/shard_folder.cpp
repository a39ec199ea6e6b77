#include "arena/tournament/cluster/shard_folder.hpp"

#include <fstream>
#include <set>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/private_files.hpp"
#include "arena/common/words.hpp"
#include "arena/formats/sharded.hpp"
#include "arena/games/transcript.hpp"
#include "arena/store/copying.hpp"
#include "arena/tournament/cluster/merge.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::vector<fs::path> files_ending(const std::string& folder, std::string_view ending) {
  std::vector<fs::path> files;
  std::error_code none_yet;
  for (const auto& entry : fs::directory_iterator(folder, none_yet)) {
    if (entry.path().extension() == ending) files.push_back(entry.path());
  }
  return files;
}

/// The shards in which a game is missing.
std::vector<int> unfinished_shards(const Database& database, const StoredTournament& tournament,
                                   int count) {
  const ActiveEntries active(tournament.format, tournament.entries);
  const OutcomeLookup stored = stored_games(database, tournament.id, active).game;
  const ShardMap map(count, active.names);
  std::set<int> shards;
  const auto schedule = make_schedule(active.lineup(tournament));
  for (auto key = schedule->next(); key && std::ssize(shards) < count; key = schedule->next()) {
    const int shard = map.shard_of(*key);
    if (!shards.contains(shard) && !stored(*key)) shards.insert(shard);
  }
  return {shards.begin(), shards.end()};
}

}  // namespace

ShardFolder::ShardFolder(const Database& database, const TournamentSpec& spec,
                         const std::string& job_name)
    : database_(database),
      spec_(spec),
      path_(spec.run.slurm.folder.empty()
                ? fs::canonical(database.path()).string() + "-slurm/" + as_file_name(spec.name)
                : spec.run.slurm.folder + "/" + job_name) {
  create_private_folder(path_);
}

std::string ShardFolder::share_submissions(const StoredTournament& tournament) const {
  std::string originals = submissions_folder(database_.path());
  if (spec_.run.slurm.folder.empty()) return originals;
  // The nodes cannot see the database's folder.
  std::string copies = path_ + "/submissions";
  fs::remove_all(copies);
  for (const Entry& entry : tournament.rated_entries()) {
    const std::string& folder = entry.version.folder;
    if (folder.empty() || !fs::create_directories(fs::path(copies) / folder)) continue;
    fs::copy(fs::path(originals) / folder, fs::path(copies) / folder,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  return copies;
}

std::string ShardFolder::file_of(const std::string& shard, std::string_view ending) const {
  return fmt::format("{}/shard-{}{}", path_, shard, ending);
}

std::vector<int> ShardFolder::prepare(const StoredTournament& tournament) const {
  std::vector<int> shards = unfinished_shards(database_, tournament, spec_.run.slurm.tasks);
  const std::string submissions = share_submissions(tournament);
  for (const int shard : shards) {
    const auto own = Database::open_to_write(file_of(std::to_string(shard), ".db"));
    Copier copier(database_, *own);
    Transaction transaction(*own);
    copier.copy_submissions();
    copier.copy_tournament(tournament, Shard{shard, spec_.run.slurm.tasks});
    transaction.commit();
    const std::string link = submissions_folder(own->path());
    if (fs::exists(submissions) && !fs::is_symlink(link))
      fs::create_directory_symlink(submissions, link);
  }
  return shards;
}

std::string ShardFolder::write_script(const std::string& command) const {
  std::string script = path_ + "/task.sh";
  write_file(script, fmt::format("#!/bin/sh\n"
                                 "SHARD=$SLURM_ARRAY_TASK_ID/{0}\n"
                                 "SHARD_DATABASE={1}$SLURM_ARRAY_TASK_ID.db\n"
                                 "SHARD_PROGRESS={1}$SLURM_ARRAY_TASK_ID.progress\n"
                                 "{2}\n",
                                 spec_.run.slurm.tasks, shell_quoted(file_of("", "")), command));
  return script;
}

std::int64_t ShardFolder::games_played() const {
  std::int64_t total = 0;
  for (const auto& file : files_ending(path_, ".progress")) {
    std::int64_t games = 0;
    std::ifstream(file) >> games;
    total += games;
  }
  return total;
}

std::int64_t ShardFolder::collect() const {
  std::int64_t added = 0;
  for (const std::string file : files_ending(path_, ".db")) {
    if (const auto shard = Database::open_to_read(file)) {
      check_mergeable({file}, database_.path());
      for (const Merged& merged : merge_games(*shard, database_)) added += merged.added;
    }
    // The write-ahead log goes first, so that a new database never picks up a stale one.
    for (const char* suffix : {"-wal", "-shm", "-journal", "-lock", ""}) fs::remove(file + suffix);
  }
  for (const auto& file : files_ending(path_, ".progress")) fs::remove(file);
  return added;
}

std::string ShardFolder::log_tail_of(int shard) const {
  const std::string log = file_of(std::to_string(shard), ".log");
  std::string text;
  std::getline(std::ifstream(log), text, '\0');
  if (text.empty()) return log + " is empty or missing; can the nodes write to that folder?";
  constexpr std::size_t kShown = 1000;
  return log + " ends:\n" +
         std::string(
             trim(std::string_view(text).substr(text.size() - std::min(text.size(), kShown))));
}

void ShardFolder::remove() const {
  fs::remove_all(path_);
  std::error_code still_in_use;
  if (spec_.run.slurm.folder.empty()) fs::remove(fs::path(path_).parent_path(), still_in_use);
}

}  // namespace congkak::arena
