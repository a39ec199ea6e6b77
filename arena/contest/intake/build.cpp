#include "arena/contest/intake/build.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/place.hpp"
#include "arena/processes/sandbox/confined_build.hpp"

namespace congkak::arena {
namespace {

/// The line that an author should read first: the first error, else make's own, else the last.
std::string first_error(std::string_view output) {
  constexpr std::size_t kLongest = 300;
  auto lines = split(output, "\n");
  std::erase_if(lines, [](std::string_view line) {
    return line.empty() || line.starts_with("Picked up JAVA_TOOL_OPTIONS");
  });
  const auto first_with = [&](std::initializer_list<std::string_view> marks) {
    return std::ranges::find_if(lines, [&](std::string_view line) {
      return std::ranges::any_of(
          marks, [&](std::string_view mark) { return line.find(mark) != std::string_view::npos; });
    });
  };
  auto line = first_with({"error:", "error[", "Error:", "CMake Error", "undefined reference",
                          "multiple definition", ": not found", "No such file"});
  if (line == lines.end()) line = first_with({"***"});
  if (line == lines.end())
    return lines.empty() ? "" : std::string(lines.back().substr(0, kLongest));
  std::string text(*line);
  // CMake gives the place on one line, and the cause on the next.
  if (text.ends_with(':') && ++line != lines.end()) text.append(" ").append(*line);
  return text.substr(0, kLongest);
}

}  // namespace

std::string build_upload(const Program& build, const Sandbox& sandbox, std::int64_t most_mebibytes,
                         std::chrono::seconds most_time, const std::stop_token& stop,
                         const OnWait& on_wait) {
  const Launch launch =
      at_place("the build", [&] { return confine_build(build, sandbox, most_mebibytes); });
  const BuildRun built = run_build(launch, most_time, stop, on_wait);
  const auto& [run, hint] = built;
  if (built.succeeded()) return run.output;
  if (built.timed_out()) {
    throw Refusal(fmt::format("the build took more than {} s", most_time.count()), run.output);
  }

  const std::string error = first_error(run.output);
  throw Refusal(
      fmt::format("the build failed ({}){}{}", run.ending.detail, error.empty() ? "" : ": ", error),
      hint.empty() ? run.output : run.output + "\n" + hint);
}

}  // namespace congkak::arena
