#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/processes/program/bot_watch.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// An entry, with all that a run needs to start it.
struct PlannedEntry {
  Entry entry;
  TimeControl time;
  Limits limits;
  std::string place;
  std::vector<std::string> grants;
  /// These two are missing for one that is disqualified, and on a ladder: see LateAdmission.
  std::optional<LocatedProgram> located;
  std::shared_ptr<BotWatch> watch;
  std::string accepted_runtime;  ///< The interpreter that it was accepted with.
};

/// Works out who plays, from the config, the submissions, and the tournament so far.
class EntryPlanner {
 public:
  /// `stop` interrupts a bot's build.
  EntryPlanner(const TournamentSpec& spec, std::string database_path, std::stop_token stop = {});

  /// In the config's order. `submissions` may be null if the config names none, and `so_far` is
  /// null for a new tournament. Throws InputError for a bot that cannot be found, or is not the one
  /// that the tournament has played with.
  std::vector<PlannedEntry> make(const Database* submissions, const StoredTournament* so_far);

  /// The current version of a bot given by command. It is built if need be, and its files are read,
  /// only once.
  const PlannedEntry& examine(const BotSpec& bot);

  /// From the last call of make().
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::vector<BotSpec> expand_all();
  void note_name_clash(const BotSpec& listed, const BotVersion& submission);
  PlannedEntry enter(const BotSpec& bot);
  PlannedEntry enter_submitted(const BotSpec& bot, BotVersion version);
  BotVersion submitted_version(const BotSpec& bot, const Entry* current) const;
  bool was_replaced(const std::string& bot, const std::string& hash) const;
  [[noreturn]] void refuse_other_version(const Entry& current, const BotVersion& wanted) const;

  const TournamentSpec& spec_;
  std::string database_path_;
  std::stop_token stop_;
  std::map<std::string, PlannedEntry> examined_;
  std::map<std::string, PlannedEntry> examined_copies_;  ///< By name and hash.
  std::vector<std::string> warnings_;
  const Database* submissions_ = nullptr;
  const StoredTournament* so_far_ = nullptr;
  CurrentEntries current_{nullptr};  ///< Of `so_far_`.
};

/// The arena's own files, such as the database. Bots must not read them, and they do not count
/// toward a bot's version even if they are in its folder.
std::vector<std::string> arena_files(const RunSpec& spec, const std::string& database_path);

/// Finds the files of a bot given by command or folder. Builds the folder first if it has changed.
LocatedProgram locate_for_run(const Program& program, const RunSpec& spec,
                              const std::string& database_path, const std::stop_token& stop);

}  // namespace congkak::arena
