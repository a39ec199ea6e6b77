#include "arena/processes/sandbox/environment.hpp"

#include <unistd.h>

#include <cstdlib>

#include <fmt/format.h>

#include "arena/processes/launch.hpp"
#include "arena/processes/sandbox/system_files.hpp"

namespace congkak::arena {
namespace {

std::vector<std::string> fresh_environment(const Limits& limits) {
  const char* path = std::getenv("PATH");
  std::vector<std::string> settings = toolchain_settings();
  settings.insert(
      settings.end(),
      {fmt::format("PATH={}", path != nullptr ? path : "/usr/bin:/bin"),
       fmt::format("HOME={}", kScratchMark), fmt::format("TMPDIR={}", kScratchMark), "LANG=C.UTF-8",
       // The leak checker traces its own process, which the sandbox forbids.
       "ASAN_OPTIONS=detect_leaks=0",
       // Left alone, Node and Java would put off collecting garbage until the machine's memory is
       // low.
       fmt::format("NODE_OPTIONS=--max-old-space-size={}", limits.memory_mb * 3 / 4 + 1),
       fmt::format("JAVA_TOOL_OPTIONS=-XX:MaxRAM={}m -XX:MaxRAMPercentage=70 -XX:-UsePerfData "
                   "-Djava.io.tmpdir=\"{}\"",
                   limits.memory_mb, kScratchMark)});
  return settings;
}

}  // namespace

std::vector<std::string> environment_for(const Program& program, const Limits& limits,
                                         bool confined) {
  std::vector<std::string> settings;
  if (confined) {
    settings = fresh_environment(limits);
  } else {
    for (char** setting = environ; *setting != nullptr; ++setting) settings.emplace_back(*setting);
  }
  std::map<std::string, std::string> own = program.env;
  own.emplace("PWD", program.dir);
  for (const auto& [name, value] : own) {
    const std::string start = name + "=";
    std::erase_if(settings, [&](const std::string& setting) { return setting.starts_with(start); });
    settings.push_back(start + value);
  }
  return settings;
}

}  // namespace congkak::arena
