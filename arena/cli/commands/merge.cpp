#include "arena/tournament/cluster/merge.hpp"

#include <map>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/files.hpp"
#include "arena/common/words.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/store/tunes.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {
namespace {

int run_merge(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const std::string path = database_path(arguments);
  std::vector<std::string> sources = arguments.all("DB");
  check_mergeable(sources, path);
  // A pattern such as `results/*.db` may name the target too.
  std::erase_if(sources, [&](const std::string& source) {
    return fs::exists(path) && fs::equivalent(source, path);
  });

  const auto target = Database::open_to_write(path);
  std::map<std::string, RunLock> locks;
  std::map<std::string, RunLock> tune_locks;
  std::vector<Row> rows;
  for (const auto& source_path : sources) {
    const auto source = Database::open_to_read(source_path);
    for (const auto id : tournament_ids(*source)) {
      const std::string name = load_tournament(*source, id).name;
      locks.try_emplace(name, path, name);
    }
    for (const std::string& name : tune_names(*source)) tune_locks.try_emplace(name, path, name);
    for (const Merged& merged : merge_games(*source, *target)) {
      rows.push_back({source_path, merged.tournament, merged.added, merged.known});
    }
  }
  print_sheet(sheet_of({{"database"}, {"tournament"}, {"added"}, {"known"}}, std::move(rows)),
              format);
  for (const auto& [name, lock] : locks) {
    const bool complete = settle(*target, require_tournament(*target, name).id);
    note(fmt::format("{} in {} {}.", in_quotes(name), path,
                     complete ? "is complete" : "still lacks games"));
  }
  return 0;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .topic = Topic::organising,
          .summary = "Add the games of other databases to this one, each once",
          .parameters = Parameters{{.name = "DB",
                                    .help = "A database, such as a shard's; it is only read",
                                    .repeated = true}} +
                        database_options() + format_option(),
          .run = run_merge};
}

}  // namespace congkak::arena
