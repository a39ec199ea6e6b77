#include "arena/config/settings_file.hpp"

#include <fmt/format.h>

#include "arena/config/settings.hpp"
#include "arena/config/top_section.hpp"

namespace congkak::arena {
namespace {

std::string time_as_yaml(const TimeControl& time) {
  std::string fields = to_string(time);
  replace_all(fields, "=", ": ");
  replace_all(fields, ",", ", ");
  return fmt::format("{{{}, grace_ms: {}, startup_ms: {}}}", fields, time.grace_ms,
                     time.startup_ms);
}

std::string openings_as_yaml(const OpeningSpec& openings) {
  switch (openings.kind) {
    case OpeningSpec::Kind::start: return " start";
    case OpeningSpec::Kind::random: return fmt::format(" {{random: {}}}", openings.steps);
    case OpeningSpec::Kind::balanced: return fmt::format(" {{balanced: {}}}", openings.steps);
    case OpeningSpec::Kind::file: break;
  }
  std::string list;
  for (const StepLine& line : openings.lines) list += "\n  - " + congkak::to_string(line);
  return list;
}

}  // namespace

void apply_settings_file(const std::string& path, RunSpec& spec) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  if (tree->kind == YamlNode::Kind::empty)
    source.reject(1, "the file is empty; it should have settings such as 'time: {move_ms: 100}'");
  RunSpec read;
  read_settings(top_section(source, *tree), read);
  spec.conditions = std::move(read.conditions);
  spec.run.restart = read.run.restart;
  spec.run.freeze = read.run.freeze;
  spec.run.batch = read.run.batch;
}

std::string settings_file_text(const RunSpec& spec, const std::string& comment) {
  const Conditions& conditions = spec.conditions;
  const Limits& limits = conditions.limits;
  std::string text;
  for (const auto line : split(comment, "\n")) text += fmt::format("# {}\n", line);
  text += fmt::format("rules: {}\ntime: {}\n", congkak::to_string(conditions.rules),
                      time_as_yaml(conditions.time));
  text += fmt::format("limits: {{memory_mb: {}, processes: {}, scratch_mb: {}, stack_mb: {}}}\n",
                      limits.memory_mb, limits.processes, limits.scratch_mb, limits.stack_mb);
  text += fmt::format("scoring: {}\nadjudicate: {}\nrestart: {}\nbatch: {}\n",
                      to_string(conditions.scoring), to_string(conditions.adjudicate),
                      spec.run.restart, spec.run.batch);
  if (spec.run.freeze) text += fmt::format("freeze: {}\n", *spec.run.freeze);
  return text + "openings:" + openings_as_yaml(conditions.openings) + "\n";
}

}  // namespace congkak::arena
