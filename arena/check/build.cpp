#include "arena/check/build.hpp"

#include <elf.h>
#include <fcntl.h>

#include <algorithm>
#include <map>

#include "arena/base/descriptor.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/files.hpp"
#include "arena/base/signals.hpp"
#include "arena/process/capture.hpp"
#include "arena/sandbox/denial_hint.hpp"

namespace congkak::arena {
namespace {

// No looser than what `submit` allows by default, so that a build that passes here passes there.
constexpr Limits kBuildLimits{.memory_mb = 4096, .processes = 1024, .scratch_mb = 1024};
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

bool starts_as_a_program(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string head(SELFMAG, '\0');
  return ::read(file.get(), head.data(), head.size()) > 0 &&
         (head == ELFMAG || head.starts_with("#!"));
}

/// In the sandbox a linker cannot set the run bit on what it writes.
void let_new_programs_run(const fs::path& folder, const ChangeTimes& before) {
  for (const auto& [path, time] : change_times(folder)) {
    const auto old = before.find(path);
    if ((old == before.end() || old->second != time) && starts_as_a_program(path)) {
      fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
    }
  }
}

}  // namespace

std::optional<CheckReport> check_build(const Program& build, const Sandbox& sandbox) {
  const Launch launch = sandbox.admit_build(locate(build), kBuildLimits);
  const ChangeTimes before = change_times(build.dir);
  const Captured run = run_to_end(launch, kLongestBuild, [] {
    if (interrupted()) throw Interrupted();
  });
  let_new_programs_run(build.dir, before);
  if (run.ending.kind == Ending::Kind::exited && run.ending.code == 0) return std::nullopt;

  CheckReport report = check_of_unstartable(run.ending.kind == Ending::Kind::stopped
                                                ? "its build took more than five minutes"
                                                : "its build failed (" + run.ending.detail + ")");
  if (launch.confinement) report.items.front().advice = denial_hint(run.output);
  for (std::string_view output = run.output; !output.empty();) {
    const auto end = std::min(output.find('\n'), output.size());
    report.exchange.push_back({Utterance::From::build, std::string(output.substr(0, end))});
    output.remove_prefix(std::min(end + 1, output.size()));
  }
  return report;
}

}  // namespace congkak::arena
