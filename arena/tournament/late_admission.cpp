#include "arena/tournament/late_admission.hpp"

#include <fmt/format.h>

#include "arena/games/trial_start.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/store/stored_copies.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::optional<std::string> damage_problem(const std::string& bot, const std::string& folder,
                                          const Manifest& files) try {
  require_sound_copy(bot, folder, files);
  return std::nullopt;
} catch (const Failure& damage) {
  return damage.what();
}

}  // namespace

LateAdmission::LateAdmission(const RunSpec& spec, const std::string& database_path,
                             std::stop_token stop)
    : sandbox_(spec.run.sandbox, spec.run.freeze.value_or(true), arena_files(spec, database_path)),
      stop_(std::move(stop)),
      database_(Database::open_to_read(database_path)) {}

Launch LateAdmission::admit(PlannedEntry& planned) {
  const BotVersion& version = planned.entry.version;
  const std::string key = version.name + "/" + version.hash;
  std::unique_lock lock(mutex_);
  Program program = program_of(*database_, version);
  const StoredCopy copy = load_copy(*database_, version.folder);
  Check check = checks_[key];
  lock.unlock();

  program.grants = planned.grants;
  planned.accepted_runtime = copy.runtime;
  Launch launch;
  std::string stamp;
  try {
    planned.located = locate(program);
    stamp = change_stamp(*planned.located);
    launch = sandbox_.admit(*planned.located, planned.limits);
  } catch (const InputError& error) {
    throw UnfitBot(damage_problem(version.name, program.dir, copy.files)
                       .value_or("the submission " + in_quotes(version.name) + ": " + error.what()),
                   planned);
  }
  planned.watch = std::make_shared<BotWatch>(version.name, *planned.located, copy.files, stamp);
  if (const std::string state = stamp + planned.watch->runtime(); state != check.state) {
    check = {state, damage_problem(version.name, program.dir, copy.files)};
    if (!check.problem && planned.watch->runtime() != copy.runtime)
      check.problem = start_problem(planned, launch, stop_);
    lock.lock();
    checks_[key] = check;
  }
  if (check.problem) throw UnfitBot(*check.problem, planned);
  return launch;
}

std::optional<std::string> start_problem(const PlannedEntry& planned, const Launch& launch,
                                         const std::stop_token& stop) {
  const auto fault = try_start(launch, planned.time, stop);
  if (!fault) return std::nullopt;
  std::string text = fmt::format("the submission {} no longer starts: {}",
                                 planned.entry.version.label(), fault->detail);
  for (const auto line : split(trim(fault->output), "\n")) text.append("\n  | ").append(line);
  text += fmt::format("\nIt was accepted with the interpreter {}, and now gets {}",
                      planned.accepted_runtime, planned.watch->runtime());
  return text + "\nRun with the PATH and the packages that `submit` had, or take the bot out";
}

}  // namespace congkak::arena
