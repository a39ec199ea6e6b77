#include "arena/contest/references.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/place.hpp"
#include "arena/common/words.hpp"
#include "arena/config/source.hpp"
#include "arena/contest/intake/build_folder.hpp"
#include "arena/contest/intake/intake.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/processes/program/locate.hpp"
#include "arena/processes/program/paths.hpp"
#include "arena/processes/program/runtime.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/stored_copies.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {

namespace {

constexpr BundleLimits kLargestReference{.mebibytes = 4096, .files = 100'000};

std::string as_written(const Program& program) {
  std::vector<std::string> words = program.command;
  for (const auto& [name, value] : program.env) words.push_back(fmt::format("{}={}", name, value));
  if (!program.options.empty()) words.push_back(options_text(program.options));
  return join_command(words);
}

/// A bot's own files, and its command as it must be among their copies.
struct Gathered {
  Bundle files;
  BotFile bot;
};

Gathered gather(const LocatedProgram& located) {
  const Program& program = located.program;
  Gathered all{program.owns_dir ? read_source(program.dir, kLargestReference, located.arena_files)
                                : Bundle(kLargestReference),
               {.command = program.command, .env = program.env}};
  const auto copy_of = [&](const std::string& path) -> std::string {
    if (program.owns_dir && is_within(real_path(path), real_path(program.dir)))
      return "./" + fs::path(real_path(path)).lexically_relative(real_path(program.dir)).string();
    std::string name = fs::path(path).filename();
    while (all.files.files().contains(name)) name.insert(0, "_");
    const bool is_folder = fs::is_directory(path);
    const Bundle part =
        is_folder ? read_source(path, kLargestReference) : read_lone_file(path, kLargestReference);
    for (const auto& [below, file] : part.files())
      all.files.add(is_folder ? fs::path(name).append(below).string() : name, file);
    return "./" + name;
  };
  const auto is_own = [&](const std::string& path) {
    return std::ranges::any_of(located.own_files, [&](const std::string& own) {
      return real_path(own) == real_path(path);
    });
  };
  std::vector<std::string>& command = all.bot.command;
  if (is_own(located.executable)) command[0] = copy_of(located.executable);
  for (std::size_t i = 1; i < command.size(); ++i) {
    for (const std::string& word : possible_paths(program.command[i])) {
      const std::string path = fs::path(program.dir) / word;
      if (is_own(path)) replace_all(command[i], word, copy_of(path));
    }
  }
  // Such as `python3 -c ...`, which has none.
  if (all.files.files().empty()) all.files.add("README", {"This reference has no files.\n"});
  return all;
}

void keep_copy(const Database& database, const std::string& contest, const BotSpec& reference,
               const Gathered& gathered, const std::stop_token& stop) {
  const std::string hash = hash_of(gathered.files, gathered.bot);
  const BuildFolder folder(submissions_folder(database.path()), stop);
  folder.claim(hash, stop);
  gathered.files.write_to(folder.unpacked());
  folder.keep(folder.unpacked(), hash);
  BotVersion version{.name = reference.name,
                     .hash = hash,
                     .command = gathered.bot.command,
                     .env = gathered.bot.env,
                     .folder = hash};
  version = with_options(version, reference.program.options);
  const StoredCopy copy{manifest_of(folder.kept(hash)),
                        runtime_of(locate(program_of(database, version)))};
  Transaction transaction(database);
  store_copy(database, hash, copy);
  store_reference(database, contest, reference.name,
                  {as_written(reference.program), store_version(database, version).id});
  transaction.commit();
}

}  // namespace

std::vector<std::string> copy_references(const Database& database, const ContestSpec& contest,
                                         const std::stop_token& stop) {
  std::vector<std::string> warnings;
  // All are found before any is stored, so that a missing one changes nothing.
  std::vector<std::pair<const BotSpec*, Gathered>> changed;
  for (const BotSpec& reference : contest.references()) {
    const auto stored = find_reference(database, contest.name, reference.name);
    if (reference.submitted) continue;
    const auto gathered = [&] {
      return at_place(reference.place, [&] {
        return gather(
            locate_for_run(reference.program, contest.ladder.tournament, database.path(), stop));
      });
    };
    if (!stored || stored->written != as_written(reference.program)) {
      changed.emplace_back(&reference, gathered());
      continue;
    }
    const BotVersion version = load_version(database, stored->version_id);
    try {
      const Gathered now = gathered();
      if (hash_of(now.files, now.bot) != version.folder) {
        warnings.push_back(
            fmt::format("the reference {} has changed since it was copied, and the copy plays; to "
                        "use the new one, give it another name",
                        in_quotes(reference.name)));
      } else if (find_damage(program_of(database, version).dir,
                             load_copy(database, version.folder).files)) {
        keep_copy(database, contest.name, reference, now, stop);
      }
    } catch (const InputError&) {
      continue;  // The original is no longer needed.
    }
  }
  for (const auto& [reference, files] : changed)
    keep_copy(database, contest.name, *reference, files, stop);
  return warnings;
}

std::vector<BotSpec> copied_references(const Database& database, const ContestSpec& contest,
                                       const Stage& stage) {
  std::vector<BotSpec> bots = stage.tournament.bots;
  for (BotSpec& bot : bots) {
    const auto stored = find_reference(database, contest.name, bot.name);
    if (bot.submitted || !stored) continue;
    bot.submitted = {bot.name, load_version(database, stored->version_id).number};
    bot.program = {.grants = bot.program.grants};
  }
  return bots;
}

std::optional<BotVersion> present_copy(const Database& database, const ContestSpec& contest,
                                       const BotSpec& reference) {
  if (reference.submitted) {
    try {
      return with_options(find_submission(database, *reference.submitted),
                          reference.program.options);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }
  const auto stored = find_reference(database, contest.name, reference.name);
  if (!stored || stored->written != as_written(reference.program)) return std::nullopt;
  return load_version(database, stored->version_id);
}

}  // namespace congkak::arena
