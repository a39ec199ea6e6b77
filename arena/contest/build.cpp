#include "arena/contest/build.hpp"

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/place.hpp"
#include "arena/processes/sandbox/confined_build.hpp"

namespace congkak::arena {
namespace {

/// The line that an author should read first.
std::string first_error(std::string_view output) {
  constexpr std::size_t kLongest = 300;
  std::string_view last;
  for (const std::string_view line : split(output, "\n")) {
    if (trim(line).empty() || line.starts_with("Picked up JAVA_TOOL_OPTIONS")) continue;
    last = trim(line);
    const auto has = [&](const char* word) { return line.find(word) != std::string_view::npos; };
    if (has("error:") || has("error[") || has("undefined reference")) break;
  }
  return std::string(last.substr(0, kLongest));
}

}  // namespace

void build_upload(const Program& build, const Sandbox& sandbox, std::int64_t most_mebibytes,
                  std::chrono::seconds most_time, const std::stop_token& stop) {
  const Launch launch =
      at_place("the build", [&] { return confine_build(build, sandbox, most_mebibytes); });
  const BuildRun built = run_build(launch, most_time, stop);
  const auto& [run, hint] = built;
  if (built.succeeded()) return;
  if (built.timed_out()) {
    throw Refusal(fmt::format("the build took more than {} s", most_time.count()), run.output);
  }

  const std::string error = first_error(run.output);
  throw Refusal(
      fmt::format("the build failed ({}){}{}", run.ending.detail, error.empty() ? "" : ": ", error),
      hint.empty() ? run.output : run.output + "\n" + hint);
}

}  // namespace congkak::arena
