#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// The folder that a tournament's tasks share with the machine that submits them. Each task has a
/// database of its own there, which is opened here only while that task is not running.
class ShardFolder {
 public:
  /// `job_name` is that of the SlurmJobs, and keeps tournaments apart in a folder that the user has
  /// set.
  ShardFolder(const Database& database, const TournamentSpec& spec, const std::string& job_name);

  const std::string& path() const { return path_; }

  /// Makes a database for each shard that lacks a game, with the seed, the versions and the games
  /// so far. Returns their numbers.
  std::vector<int> prepare(const StoredTournament& tournament) const;
  /// The script of each task, which runs `command` as run_on_slurm describes it. Returns its path.
  std::string write_script(const std::string& command) const;

  /// The games that the running tasks have played, according to their progress files.
  std::int64_t games_played() const;
  /// Merges and removes the shards' databases. Returns the number of new games.
  std::int64_t collect() const;
  std::string log_tail_of(int shard) const;
  void remove() const;

 private:
  std::string share_submissions(const StoredTournament& tournament) const;
  std::string file_of(const std::string& shard, std::string_view ending) const;

  const Database& database_;
  const TournamentSpec& spec_;
  std::string path_;
};

}  // namespace congkak::arena
