#include "arena/games/check/build.hpp"

#include <fcntl.h>

#include <algorithm>
#include <map>

#include "arena/common/descriptor.hpp"
#include "arena/common/files.hpp"
#include "arena/processes/sandbox/confined_build.hpp"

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

std::string first_bytes(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string head(16, '\0');
  return ::read(file.get(), head.data(), head.size()) > 0 ? head : "";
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

}  // namespace

std::optional<CheckReport> check_build(const Program& build, const Sandbox& sandbox,
                                       const std::stop_token& stop) {
  // First, so that a folder that is refused is not walked.
  const Launch launch = confine_build(build, sandbox, kLargestBuildMebibytes);
  const ChangeTimes before = change_times(build.dir);
  const BuildRun built = run_build(launch, kLongestBuild, stop);
  let_new_programs_run(build.dir, before);
  if (built.succeeded()) return std::nullopt;

  CheckReport report = check_of_unstartable(
      built.timed_out() ? "its build took more than five minutes"
                        : "its build failed (" + built.run.ending.detail + ")");
  report.items.front().advice = built.hint;
  for (std::string_view output = built.run.output; !output.empty();) {
    const auto end = std::min(output.find('\n'), output.size());
    report.exchange.push_back({ExchangeLine::From::build, std::string(output.substr(0, end))});
    output.remove_prefix(std::min(end + 1, output.size()));
  }
  return report;
}

}  // namespace congkak::arena
