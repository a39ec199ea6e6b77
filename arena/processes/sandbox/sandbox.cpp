#include "arena/processes/sandbox/sandbox.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/processes/program/paths.hpp"
#include "arena/processes/sandbox/environment.hpp"
#include "arena/processes/sandbox/filters.hpp"
#include "arena/processes/sandbox/system_files.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The files by which pyenv's shims choose a Python.
std::vector<std::string> version_files_of(const std::string& dir) {
  std::vector<std::string> paths;
  std::error_code ignored;
  for (fs::path folder = dir; folder.has_relative_path(); folder = folder.parent_path()) {
    const fs::path file = folder / ".python-version";
    if (fs::is_regular_file(fs::symlink_status(file, ignored))) paths.push_back(file);
  }
  return paths;
}

/// This congkak's programs, and those of any other that a bot could reach.
std::vector<std::string> installed_programs() {
  const char* path = std::getenv("PATH");
  const std::string folders =
      fmt::format("{}:/usr/bin:/usr/local/bin", path != nullptr ? path : "");
  std::vector<std::string> programs;
  const auto look_in = [&](const fs::path& folder) {
    for (const char* name : {"congkak", "congkak-bot-random", "congkak-bot-greedy",
                             "congkak-bot-alphabeta", "congkak-bot-mcts", "congkak-bot-solver"}) {
      if (std::error_code ignored; fs::exists(folder / name, ignored))
        programs.push_back(folder / name);
    }
  };
  look_in(program_folder());
  for (const auto folder : split(folders, ":")) look_in(folder);
  return programs;
}

bool is_shell(const fs::path& interpreter) {
  const std::string name = interpreter.filename();
  return name == "sh" || name == "bash" || name == "dash" || name == "zsh";
}

void refuse_outside(const std::vector<std::string>& files,
                    const std::vector<std::string>& readable) {
  for (const std::string& file : files) {
    if (is_within_any(real_path(file), readable)) continue;
    throw InputError(printable(file) +
                     " is outside the entry; a submitted bot uses only its own files, the "
                     "system's, and the interpreters on the organiser's PATH, and no bundled bot");
  }
}

}  // namespace

Sandbox::Sandbox(SandboxMode mode, bool freeze, const std::vector<std::string>& secrets,
                 Kernel kernel)
    : confining_(mode != SandboxMode::off),
      freeze_(freeze),
      kernel_(kernel),
      secrets_(secrets),
      scratch_parent_(temporary_folder()),
      own_programs_(installed_programs()) {
  if (!confining_) return;
  if (const auto lacking = warnings(); mode == SandboxMode::strict && !lacking.empty()) {
    throw Failure("the sandbox is strict, but " + lacking.front() +
                  "; use another machine, or 'sandbox: auto' to play without that protection");
  }
  system_files_ = Secrets({scratch_parent_}).cut_out_of(secrets_.cut_out_of(system_files()));
  entries_system_files_ = own_programs_.cut_out_of(system_files_);
  if (kernel_.seccomp) filters_ = system_call_filters({.kernel = kernel_, .freeze = freeze_});
}

std::vector<std::string> Sandbox::protections() const {
  const bool landlock = confining_ && kernel_.landlock_abi > 0;
  const bool seccomp = confining_ && kernel_.seccomp;
  std::vector<std::string> names;
  if (landlock) names.emplace_back("files");
  if (seccomp) names.insert(names.end(), {"modes", "network", "signals"});
  if (landlock) names.insert(names.end(), {"environment", "scratch"});
  names.insert(names.end(), {"memory", "processes"});
  if (freeze_ && seccomp) names.emplace_back("freeze");
  return names;
}

std::vector<std::string> Sandbox::warnings() const {
  std::vector<std::string> lacking;
  if (confining_ && kernel_.landlock_abi == 0) {
    lacking.emplace_back(
        "this kernel offers no Landlock (Linux 5.13 or later, with Landlock enabled), so bots can "
        "read and change every file that you can, and inspect your processes");
  }
  if (confining_ && !kernel_.seccomp) {
    lacking.emplace_back(
        "this kernel offers no seccomp filters, so bots can use the network, change files' modes, "
        "signal your processes and escape being suspended");
  }
  return lacking;
}

std::string Sandbox::checked(const std::string& path, const std::string& role) const {
  std::string real = real_path(path);
  if (const auto secret = secrets_.exposed_by(real)) {
    throw InputError(fmt::format(
        "{} {} would let the bot read {}, which bots must not see; keep the bot's files in a "
        "folder of their own, apart from the config, the database and the submissions",
        role, printable(real), printable(*secret)));
  }
  if (is_within(scratch_parent_, real) || is_within(real, "/proc")) {
    throw InputError(fmt::format(
        "{} {} would let the bot look into other bots; name only the folder that it needs", role,
        printable(real)));
  }
  return real;
}

std::vector<std::string> Sandbox::readable_by(const LocatedProgram& located) const {
  const Program& program = located.program;
  const bool submitted = program.owns_dir && secrets_.keeps(real_path(program.dir));
  if (const auto lacking = warnings(); submitted && !lacking.empty()) {
    throw Failure("submitted bots need the whole sandbox, but " + lacking.front() +
                  "; use another machine, or turn the sandbox off if you trust them");
  }
  std::vector<std::string> tools = version_files_of(program.dir);
  for (const std::string& interpreter : located.interpreters) {
    // A submitted bot's author must not choose what else of this machine is opened up.
    const bool on_path = is_interpreter(interpreter) &&
                         find_command(fs::path(interpreter).filename()) == interpreter;
    if (submitted && !on_path) continue;
    for (std::string& path : installation_of(interpreter)) tools.push_back(std::move(path));
  }

  if (submitted) tools = own_programs_.cut_out_of(tools);
  std::vector<std::string> readable = submitted ? entries_system_files_ : system_files_;
  for (std::string& path : secrets_.cut_out_of(tools)) {
    if (!is_within_any(path, readable)) readable.push_back(std::move(path));
  }
  if (submitted) {
    readable.push_back(real_path(program.dir));
    refuse_outside(located.own_files, readable);
    refuse_outside(located.interpreters, readable);
  } else {
    for (const std::string& file : located.own_files) {
      readable.push_back(checked(file, file == program.dir ? "its dir" : "the command's path"));
    }
  }
  for (const std::string& grant : program.grants) {
    std::error_code ignored;
    readable.push_back(checked(grant, "reading"));
    if (!fs::exists(grant, ignored)) {
      throw InputError(printable(grant) + ", which the bot is to read, does not exist");
    }
  }
  return readable;
}

Launch Sandbox::admit(const LocatedProgram& located, const Limits& limits) const {
  Launch launch{.executable = located.executable,
                .arguments = located.program.command,
                .environment = environment_for(located.program, limits, confining_),
                .dir = located.program.dir,
                .limits = limits,
                .options = located.program.options};
  // An interpreter finds its standard library from argv[0].
  launch.arguments.front() = located.executable;
  if (confining_) {
    launch.confinement = {.landlock_abi = kernel_.landlock_abi,
                          .readable = readable_by(located),
                          .filters = filters_,
                          .scratch_parent = scratch_parent_};
    if (kernel_.seccomp && kernel_.landlock_abi > 0 &&
        std::ranges::any_of(located.interpreters, is_shell)) {
      launch.confinement->maps_filter = maps_filter();
    }
  }
  return launch;
}

Launch Sandbox::admit_build(const LocatedProgram& located, const Limits& limits) const {
  Launch launch = admit(located, limits);
  if (!confining_) return launch;
  launch.confinement->maps_filter.clear();  // it would slow a compiler, which opens many files
  launch.confinement->build_folder = real_path(located.program.dir);
  if (kernel_.seccomp) {
    launch.confinement->filters =
        system_call_filters({.kernel = kernel_, .freeze = freeze_, .building = true});
  }
  return launch;
}

std::string temporary_folder() {
  const char* named = std::getenv("TMPDIR");
  return real_path(named != nullptr && *named != '\0' ? named : "/tmp");
}

}  // namespace congkak::arena
