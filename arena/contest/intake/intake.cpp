#include "arena/contest/intake/intake.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/common/place.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/intake/build.hpp"
#include "arena/contest/intake/build_folder.hpp"
#include "arena/contest/intake/java.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/intake/stale_files.hpp"
#include "arena/contest/intake/unwrap.hpp"
#include "arena/contest/intake/ways_to_start.hpp"
#include "arena/games/check/check.hpp"
#include "arena/processes/leftovers.hpp"
#include "arena/processes/program/runtime.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/store/stored_copies.hpp"
#include "arena/store/submissions.hpp"

namespace congkak::arena {

namespace {

BotVersion version_for(const std::string& bot, const std::string& hash, const BotFile& bot_file) {
  return {.name = bot,
          .hash = hash,
          .command = bot_file.command,
          .env = bot_file.env,
          .options = bot_file.options,
          .folder = hash};
}

struct Warning {
  std::string problem;
  std::string advice;
};

/// Throws Refusal if the bot passes the check in none of the games.
std::vector<Warning> check_games(const Launch& launch, const IntakeOptions& options) {
  constexpr std::size_t kLinesKept = 200;
  std::vector<Warning> warnings;
  std::optional<CheckReport> first_failed;
  bool has_passed = false;
  for (const CheckedGame& game : options.games) {
    const CheckReport report = check_bot(launch, game, options.time, options.stop);
    if (const CheckItem* failure = report.failure()) {
      if (!first_failed) first_failed = report;
      // The handshake is the same in every game, and waiting for it in vain takes long.
      if (failure == &report.items.front() && !has_passed) break;
      warnings.push_back(
          {fmt::format("some games have the rules {} and the goal {}, and there {}",
                       to_string(game.rules), to_string(game.goal), failure->problem),
           failure->advice});
    } else if (!std::exchange(has_passed, true)) {
      for (const CheckItem& item : report.items) {
        if (item.status == CheckItem::Status::warning)
          warnings.push_back({item.problem, item.advice});
      }
    }
  }
  if (first_failed && !has_passed)
    throw Refusal(first_failed->summary(), first_failed->last_exchange(kLinesKept));
  return warnings;
}

}  // namespace

struct Intake::Job {
  BuildFolder folder;
  UploadResult result;
  Arrival arrival;
  Bundle bundle;
  BotFile bot_file;
  bool is_inferred = false;
  std::string log;
};

Upload upload_at(const std::string& path, const std::vector<std::string>& arena_files) {
  std::error_code ignored;
  return {.arrival = {.source = fs::absolute(path)},
          .read = [path, arena_files](
                      BundleLimits limits) { return read_source(path, limits, arena_files); },
          .is_one_file = !fs::is_directory(path, ignored) && !is_archive(path),
          .name = name_of_source(path)};
}

std::string hash_of(const Bundle& bundle, const BotFile& bot_file) {
  Sha256 hash;
  hash.add_field(join_command(bot_file.command));
  hash.add_field(join_command(bot_file.build));
  hash.add_field(std::to_string(bot_file.env.size()));
  for (const auto& [name, value] : bot_file.env) {
    hash.add_field(name);
    hash.add_field(value);
  }
  bundle.add_to(hash);
  return to_hex(hash.finish());
}

std::string_view to_string(UploadResult::Status status) {
  constexpr std::array<std::string_view, 3> kNames{"accepted", "unchanged", "refused"};
  return kNames[static_cast<std::size_t>(status)];
}

Intake::Intake(const Database& database, const Sandbox& sandbox, IntakeOptions options)
    : database_(database),
      sandbox_(sandbox),
      options_(std::move(options)),
      submissions_(submissions_folder(database.path())) {}

Program Intake::program_in(const std::string& folder, const BotFile& bot_file) const {
  return {.command = bot_file.command,
          .dir = folder,
          .owns_dir = true,
          .env = bot_file.env,
          .grants = options_.grants,
          .options = bot_file.options};
}

std::string Intake::for_author(const std::string& text) const {
  return printable_lines(without_folders(text, submissions_));
}

void Intake::unpack(const Upload& upload, Job& job) const {
  if (!upload.objection.empty()) throw InputError(upload.objection);
  Bundle& bundle = job.bundle = upload.read(options_.size);
  const bool is_told = !upload.command.empty() && !(upload.among_many && upload.is_one_file);
  std::vector<std::string> told = is_told ? upload.command : std::vector<std::string>();
  if (is_told) told.insert(told.end(), upload.build.begin(), upload.build.end());
  unwrap(bundle, told);
  const bool has_bot_file = !upload.is_one_file && (bundle.files().contains("bot.yaml") ||
                                                    bundle.files().contains("bot.yml"));
  job.is_inferred = !has_bot_file && !is_told;
  mend_java_files(bundle, job.is_inferred);
  bundle.write_to(job.folder.unpacked());

  BotFile& bot_file = job.bot_file;
  if (has_bot_file)
    bot_file = load_bot_file(
        find_bot_file(job.folder.unpacked()).value_or(job.folder.unpacked() + "/bot.yaml"));
  if (job.is_inferred) bot_file = infer_bot_file(bundle, options_.command_advice);
  if (!upload.among_many || (!has_bot_file && !upload.is_one_file)) {
    if (is_told) bot_file.command = upload.command;
    if (!upload.build.empty()) bot_file.build = upload.build;
  }

  const std::vector<std::string> leftovers = stale_files(bundle, bot_file);
  if (bot_file.build.empty()) {
    if (const std::string program = named_by_command(leftovers, bot_file); !program.empty()) {
      job.result.remarks.push_back(
          printable(fmt::format("it has no build, so {} plays as it was sent, whatever the source "
                                "beside it says; add 'build:' to its bot.yaml",
                                in_quotes(program))));
    }
    return;
  }
  if (!leftovers.empty()) {
    for (const std::string& path : leftovers) bundle.remove(path);
    job.log = "Left out, so that the build starts from the source: " + listed(leftovers) + "\n";
    remove_tree(job.folder.unpacked());
    bundle.write_to(job.folder.unpacked());
  }
  date_back_targets(bundle, bot_file, job.folder.unpacked());
}

std::string Intake::build(Job& job) const {
  BotFile& bot_file = job.bot_file;
  if (bot_file.build.empty()) return job.folder.unpacked();
  const BundleLimits room{.mebibytes = std::min(options_.size.mebibytes + options_.build_mebibytes,
                                                options_.disk_mebibytes),
                          .files = 20'000};
  Program builder = program_in(job.folder.unpacked(), bot_file);
  builder.command = bot_file.build;
  job.log += build_upload(builder, sandbox_, room.mebibytes, options_.build_time, options_.stop,
                          options_.during_build);
  // The build's output is untrusted too, so it gets the same checks as an upload.
  const Bundle built = at_place("after the build", [&] {
    Bundle output = read_source(job.folder.unpacked(), room);
    remove_tree(job.folder.unpacked());  // The disk may have no room for both.
    output.write_to(job.folder.built());
    return output;
  });
  if (bot_file.command.empty()) bot_file.command = command_for_built(job.bundle, built);
  return job.folder.built();
}

StoredCopy Intake::check(const std::string& folder, Manifest files, Job& job) const {
  const LocatedProgram located = locate(program_in(folder, job.bot_file));
  for (const auto& [problem, advice] :
       check_games(sandbox_.admit(located, options_.limits), options_)) {
    job.result.remarks.push_back(printable(problem));
    job.log += fmt::format("Warning: {}. {}\n", problem, advice);
  }
  // Without a sandbox, a bot can rewrite files of its own. Those are not watched.
  const Manifest after = manifest_of(folder);
  std::erase_if(files, [&](const auto& file) {
    return !after.contains(file.first) || after.at(file.first) != file.second;
  });
  return {std::move(files), runtime_of(located)};
}

std::string Intake::assign_to_team(Job& job) const {
  const auto team = options_.team_of(database_, job.result.name);
  if (!team) return job.result.name;
  job.result.team = job.arrival.team = team->id;
  return team->bot;
}

void Intake::accept(const Upload& upload, Job& job) const {
  unpack(upload, job);
  UploadResult& result = job.result;
  BotFile& bot_file = job.bot_file;
  if (upload.may_name_itself && !bot_file.name.empty())
    result.name = stored_spelling(database_, bot_file.name);
  if (const auto problem = bot_name_problem(result.name)) throw InputError(*problem);
  if (std::ranges::count(options_.reserved_names, result.name) > 0)
    throw InputError("a reference has this name");

  const std::string bot = assign_to_team(job);
  const std::string hash = hash_of(job.bundle, bot_file);
  job.folder.claim(hash, options_.stop);
  std::vector<std::string> twins = submitters_of(database_, hash);
  const bool is_known = std::erase(twins, bot) > 0;
  const std::string kept = job.folder.kept(hash);
  StoredCopy copy = load_copy(database_, hash);
  if (const auto twin = version_in_folder(database_, hash)) bot_file.command = twin->command;
  if (copy.files.empty() || find_damage(kept, copy.files)) {
    const std::string folder = build(job);
    copy = check(folder, manifest_of(folder), job);
    job.folder.keep(folder, hash);
  } else if (!is_known || copy.runtime != runtime_of(locate(program_in(kept, bot_file)))) {
    copy = check(kept, copy.files, job);
  }
  if (job.is_inferred) {
    const std::string built =
        bot_file.build.empty() ? ""
                               : fmt::format("built by `{}`, and ", join_command(bot_file.build));
    result.chosen =
        printable(fmt::format("{}started by `{}`", built, join_command(bot_file.command)));
    job.log.insert(0, "It has no bot.yaml, so it is " + result.chosen + ".\n");
  }

  const std::string before = latest_hash(database_, bot);
  result.version = record_acceptance(database_, job.arrival, version_for(bot, hash, bot_file), copy,
                                     for_author(job.log));
  const bool is_unchanged = is_known && latest_hash(database_, bot) == before;
  result.status = is_unchanged ? UploadResult::Status::unchanged : UploadResult::Status::accepted;
  result.is_older_version = is_known && !is_unchanged;
  if (!twins.empty() && options_.names_twins)
    result.remarks.push_back("its content is the same as that of " + listed(twins));
}

void Intake::note_refusal(const InputError& error, Job& job) const {
  throw_if_stopped(options_.stop);
  job.folder.check_in_place();
  job.result.reason = printable(without_folders(error.what(), submissions_));
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) job.log += refusal->details;
  job.result.details = for_author(job.log);
}

UploadResult Intake::take(const Upload& upload) const {
  Job job{{submissions_, options_.stop},
          {.name = stored_spelling(database_, upload.name)},
          upload.arrival,
          Bundle({})};
  UploadResult& result = job.result;
  try {
    accept(upload, job);
  } catch (const InputError& error) {
    note_refusal(error, job);
    result.name = printable(result.name);
    const std::string bot = assign_to_team(job);
    record_refusal(database_, job.arrival, bot, result.reason, result.details);
  }
  return result;
}

TrialCheck Intake::check_trial(const Upload& upload, std::int64_t id) const {
  Job job{{submissions_, options_.stop}, {}, upload.arrival, Bundle({})};
  try {
    unpack(upload, job);
    // With the id in the hash, no version or other trial shares the folder, so it can be removed.
    Sha256 both;
    both.add_field(hash_of(job.bundle, job.bot_file));
    both.add_field(std::to_string(id));
    const std::string hash = to_hex(both.finish());
    const std::string folder = build(job);
    StoredCopy copy = check(folder, manifest_of(folder), job);
    job.folder.keep(folder, hash);
    return {.version = version_for(kTrialBot, hash, job.bot_file),
            .copy = std::move(copy),
            .log = for_author(job.log)};
  } catch (const InputError& error) {
    note_refusal(error, job);
    return {.refusal = job.result.reason, .log = job.result.details};
  }
}

}  // namespace congkak::arena
