#include "arena/processes/sandbox/folder_build.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <map>

#include "arena/common/descriptor.hpp"
#include "arena/common/files.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/write_all.hpp"
#include "arena/processes/program/paths.hpp"
#include "arena/processes/program/version.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

// No looser than what `submit` allows by default, so that a build that passes here passes there.
constexpr std::int64_t kLargestBuildMebibytes = 1024;
constexpr std::chrono::minutes kLongestBuild{5};

using ChangeTimes = std::map<fs::path, fs::file_time_type>;

/// Of the regular files below `folder`. Links are not followed.
ChangeTimes change_times(const fs::path& folder) {
  ChangeTimes times;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    if (fs::is_regular_file(entry.symlink_status())) times[entry.path()] = entry.last_write_time();
  }
  return times;
}

/// Enough of them for a hash in hexadecimal. Empty unless `path` is a plain file.
std::string first_bytes(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  std::string head(64, '\0');
  head.resize(static_cast<std::size_t>(std::max(::read(file.get(), head.data(), head.size()), 0L)));
  return head;
}

/// In the sandbox a linker cannot set the run bit on what it writes.
void let_new_programs_run(const fs::path& folder, const ChangeTimes& before) {
  for (const auto& [path, time] : change_times(folder)) {
    const auto old = before.find(path);
    if ((old == before.end() || old->second != time) && starts_as_a_program(first_bytes(path))) {
      fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
    }
  }
}

/// Keeps two commands from building one folder at once, where its file system has locks.
Descriptor lock_folder(const std::string& folder, const std::stop_token& stop) {
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw_if_stopped(stop);
    ::usleep(50'000);
  }
  return lock;
}

void build_if_changed(const Program& builder, const FolderBuildOptions& options) {
  const fs::path record = fs::path(builder.dir) / kBuildRecord;
  // Without `env` or options, which several entries of one folder may set differently.
  const auto content = [&] {
    return version_hash({.own_files = {builder.dir}, .arena_files = options.arena_files});
  };
  const Descriptor lock = lock_folder(builder.dir, options.stop);
  const std::string built = first_bytes(record);
  if (!built.empty() && built == content()) return;
  if (::access(builder.dir.c_str(), W_OK) != 0) {
    if (built.empty()) return;  // its owner has built it in some other way
    throw InputError(
        with_errno(printable(builder.dir) + " has changed, and cannot be built again"));
  }

  // First, so that a folder that is refused is not walked.
  const Launch launch = confine_build(builder, Sandbox(options.sandbox, false, options.arena_files),
                                      kLargestBuildMebibytes);
  options.on_build();
  fs::remove_all(record);
  const ChangeTimes before = change_times(builder.dir);
  BuildRun run = run_build(launch, kLongestBuild, options.stop);
  let_new_programs_run(builder.dir, before);
  if (!run.succeeded()) {
    const std::string cause = run.timed_out() ? "its build took more than five minutes"
                                              : "its build failed (" + run.run.ending.detail + ")";
    throw BuildFailed(cause, std::move(run));
  }
  fs::remove_all(record);  // the build may have left a link here
  const Descriptor file(::open(record.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) throw Failure(with_errno("cannot write " + record.string()));
  write_all(file.get(), content(), record);
}

std::string with_last_lines(std::string message, const BuildRun& build) {
  constexpr std::size_t kLinesShown = 30;
  const auto lines = split(trim(build.run.output), "\n");
  for (std::size_t i = lines.size() - std::min(lines.size(), kLinesShown); i < lines.size(); ++i)
    message += "\n  | " + printable(lines[i]);
  return build.hint.empty() ? message : message + "\n" + build.hint;
}

}  // namespace

BuildFailed::BuildFailed(const std::string& cause, BuildRun failed)
    : InputError(with_last_lines(cause, failed)), problem(cause), build(std::move(failed)) {}

LocatedProgram build_and_locate(const Program& program, const FolderBuildOptions& options) {
  if (!program.build.empty()) {
    Program builder = program;
    builder.command = program.build;
    build_if_changed(builder, options);
  }
  return locate(program, options.arena_files);
}

}  // namespace congkak::arena
