#include "arena/tournament/planned_entries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/place.hpp"
#include "arena/common/words.hpp"
#include "arena/formats/format.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/processes/sandbox/folder_build.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/stored_copies.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/tournament_changed.hpp"

namespace congkak::arena {

std::vector<std::string> arena_files(const RunSpec& spec, const std::string& database_path) {
  std::vector<std::string> files;
  if (!database_path.empty()) {
    const std::string database = fs::weakly_canonical(fs::absolute(database_path));
    files.push_back(submissions_folder(database));
    for (const char* suffix : {"", "-wal", "-shm", "-journal", "-lock"})
      files.push_back(database + suffix);
  }
  if (!spec.config.path.empty()) files.push_back(spec.config.path);
  if (!spec.run.transcripts.empty()) files.push_back(spec.run.transcripts);
  files.insert(files.end(), spec.run.secrets.begin(), spec.run.secrets.end());
  return files;
}

LocatedProgram locate_for_run(const Program& program, const RunSpec& spec,
                              const std::string& database_path, const std::stop_token& stop) {
  return build_and_locate(program, {spec.run.sandbox, arena_files(spec, database_path), stop});
}

EntryPlanner::EntryPlanner(const TournamentSpec& spec, std::string database_path,
                           std::stop_token stop)
    : spec_(spec), database_path_(std::move(database_path)), stop_(std::move(stop)) {}

std::vector<PlannedEntry> EntryPlanner::make(const Database* submissions,
                                             const StoredTournament* so_far) {
  submissions_ = submissions;
  so_far_ = so_far;
  current_ = CurrentEntries(so_far);
  warnings_.clear();
  std::vector<PlannedEntry> entries;
  for (const BotSpec& bot : expand_all()) {
    PlannedEntry planned = at_place(bot.place, [&] { return enter(bot); });
    planned.entry.position = static_cast<int>(entries.size());
    planned.entry.time = to_string(bot.time);
    planned.entry.removed = false;
    planned.time = bot.time;
    planned.limits = bot.limits;
    planned.place = bot.place;
    planned.grants = bot.program.grants;
    entries.push_back(std::move(planned));
  }
  return entries;
}

std::vector<BotSpec> EntryPlanner::expand_all() {
  std::vector<BotSpec> bots;
  for (const BotSpec& bot : spec_.bots) {
    if (!bot.submitted || !bot.submitted->name.empty()) {
      bots.push_back(bot);
      if (bot.submitted && bot.name == bot.submitted->name)
        bots.back().name = stored_spelling(*submissions_, bot.name);
      continue;
    }
    for (const BotVersion& version : latest_submissions(*submissions_)) {
      const auto listed_too = std::ranges::find(spec_.bots, version.name, &BotSpec::name);
      if (listed_too != spec_.bots.end() && !listed_too->submitted)
        note_name_clash(*listed_too, version);
      const Entry* entry = current_.find(version.name);
      const bool stays =
          entry != nullptr && !entry->removed && format_of(spec_.format).pairings != Pairings::open;
      const bool joins =
          !version.retired &&
          (so_far_ == nullptr || format_of(spec_.format).pairings != Pairings::in_rounds);
      if (listed_too != spec_.bots.end() || !(stays || joins)) continue;
      bots.push_back(bot);
      bots.back().name = bots.back().submitted->name = version.name;
    }
  }
  return bots;
}

void EntryPlanner::note_name_clash(const BotSpec& listed, const BotVersion& submission) {
  if (submission.retired) return;
  // Once the tournament has begun, only warn. Otherwise anyone could stop it by submitting under
  // this name.
  if (so_far_ == nullptr && format_of(spec_.format).pairings != Pairings::open) {
    throw InputError(
        fmt::format("{}: a submitted bot is called {} too; give this one another name, or retire "
                    "the submission",
                    listed.place, in_quotes(listed.name)));
  }
  warnings_.push_back(fmt::format(
      "the submission {} does not play, since {} has that name; submit it under another",
      in_quotes(listed.name), listed.place));
}

const PlannedEntry& EntryPlanner::examine(const BotSpec& bot) {
  if (const auto known = examined_.find(bot.name); known != examined_.end()) return known->second;
  PlannedEntry planned;
  planned.located = locate_for_run(bot.program, spec_, database_path_, stop_);
  std::string stamp = change_stamp(*planned.located);
  planned.entry.version = {.name = bot.name,
                           .hash = version_hash(*planned.located),
                           .command = bot.program.command,
                           .env = bot.program.env,
                           .options = bot.program.options};
  planned.watch = std::make_shared<BotWatch>(bot.name, *planned.located, planned.entry.version.hash,
                                             std::move(stamp));
  return examined_[bot.name] = std::move(planned);
}

PlannedEntry EntryPlanner::enter(const BotSpec& bot) {
  const Entry* current = current_.find(bot.name);
  if (current != nullptr && current->disqualified) return {.entry = *current};
  if (bot.submitted) return enter_submitted(bot, submitted_version(bot, current));

  PlannedEntry planned = examine(bot);
  BotVersion& version = planned.entry.version;
  if (current == nullptr) return planned;
  if (current->version.hash == version.hash) {
    version.id = current->version.id;
    version.number = current->version.number;
    return planned;
  }
  if (current->version.submitted() && was_replaced(bot.name, version.hash)) {
    return enter_submitted(bot, current->version);
  }
  refuse_other_version(*current, version);
}

BotVersion EntryPlanner::submitted_version(const BotSpec& bot, const Entry* current) const {
  BotVersion wanted =
      with_options(find_submission(*submissions_, *bot.submitted), bot.program.options);
  if (current == nullptr || current->version.hash == wanted.hash) return wanted;
  if (!current->version.submitted()) refuse_other_version(*current, wanted);
  if (was_replaced(bot.name, wanted.hash)) return current->version;
  if (spec_.purpose.is_in_contest()) return wanted;
  // A new submission may bring other options in its bot.yaml, but the config may not change its
  // own.
  const bool has_other_options =
      current->version.options != wanted.options &&
      current->version.hash != hash_with_options(current->version.folder, bot.program.options);
  if (bot.submitted->version || has_other_options) refuse_other_version(*current, wanted);
  return format_of(spec_.format).pairings == Pairings::open ? wanted : current->version;
}

PlannedEntry EntryPlanner::enter_submitted(const BotSpec& bot, BotVersion version) {
  PlannedEntry& known = examined_copies_[bot.name + "/" + version.hash];
  if (!known.watch && spec_.purpose.role != Role::ladder) {
    Program program = program_of(*submissions_, version);
    program.grants = bot.program.grants;
    const StoredCopy copy = load_copy(*submissions_, version.folder);
    require_sound_copy(bot.name, program.dir, copy.files);
    at_place("the submission " + in_quotes(bot.name), [&] {
      known.located = locate(program);
      known.watch = std::make_shared<BotWatch>(bot.name, *known.located, copy.files,
                                               change_stamp(*known.located));
    });
    known.accepted_runtime = copy.runtime;
  }
  if (version.name != bot.name) version.id = version.number = 0;  // it plays under another name
  version.name = bot.name;
  PlannedEntry planned = known;
  planned.entry.version = std::move(version);
  return planned;
}

bool EntryPlanner::was_replaced(const std::string& bot, const std::string& hash) const {
  return std::ranges::any_of(so_far_->entries, [&](const Entry& entry) {
    return entry.replaced && entry.version.name == bot && entry.version.hash == hash &&
           has_replacement_ruling(*submissions_, so_far_->id, entry.version.id);
  });
}

void EntryPlanner::refuse_other_version(const Entry& current, const BotVersion& wanted) const {
  const BotVersion& old = current.version;
  std::string change = "its files have changed";
  std::string replacement = wanted.submitted() ? wanted.label() : old.name;
  // A submission with options has no number until it has played, so no ruling can name it.
  if (wanted.submitted() && wanted.number == 0) replacement.clear();
  if (old.options != wanted.options) {
    change = fmt::format("its options were `{}` and are now `{}`", options_text(old.options),
                         options_text(wanted.options));
  } else if (replacement.empty()) {
    change = "it is now another submitted version";
  } else if (wanted.submitted()) {
    change =
        fmt::format("it was version {} and is now the submitted {}", old.number, wanted.label());
  } else if (old.command != wanted.command) {
    change = fmt::format("its command was `{}` and is now `{}`", join_command(old.command),
                         join_command(wanted.command));
  } else if (old.env != wanted.env) {
    change = "its env has changed";
  }
  throw TournamentChanged(fmt::format("{} is not the bot that has played in {}: {}.",
                                      in_quotes(old.name), in_quotes(spec_.name), change),
                          replacement);
}

}  // namespace congkak::arena
