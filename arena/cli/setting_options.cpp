#include "arena/cli/setting_options.hpp"

#include <array>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/config/machines.hpp"
#include "arena/config/overrides.hpp"
#include "arena/config/settings_file.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

struct KeyOption {
  const char* option;
  const char* section;
  const char* key;
};

constexpr auto kKeyOptions = std::to_array<KeyOption>({
    {"--games", "", "games"},
    {"--openings", "", "openings"},
    {"--scoring", "", "scoring"},
    {"--adjudicate", "", "adjudicate"},
    {"--concurrency", "", "concurrency"},
    {"--batch", "", "batch"},
    {"--sandbox", "", "sandbox"},
    {"--move-ms", "time", "move_ms"},
    {"--clock-ms", "time", "clock_ms"},
    {"--increment-ms", "time", "increment_ms"},
    {"--nodes", "time", "nodes"},
    {"--grace-ms", "time", "grace_ms"},
    {"--startup-ms", "time", "startup_ms"},
    {"--memory-mb", "limits", "memory_mb"},
    {"--alpha", "sprt", "alpha"},
    {"--beta", "sprt", "beta"},
    {"--sprt-model", "sprt", "model"},
});

std::vector<Override> overrides_from(const Arguments& arguments) {
  std::vector<Override> overrides;
  for (const auto& [option, section, key] : kKeyOptions) {
    if (section == std::string_view("sprt") && arguments.has(option) && !arguments.has("--sprt")) {
      throw InputError(std::string(option) + " needs --sprt");
    }
    overrides.push_back({option, section, key, arguments.text(option)});
  }
  if (const auto text = arguments.text("--sprt")) {
    const auto bounds = split(*text, ",");
    if (bounds.size() != 2) {
      throw InputError("--sprt takes two Elo differences, the lower first, as in 0,10; not " +
                       in_quotes(*text));
    }
    overrides.push_back({"ELO0 of --sprt", "sprt", "elo0", std::string(bounds[0])});
    overrides.push_back({"ELO1 of --sprt", "sprt", "elo1", std::string(bounds[1])});
  }
  return overrides;
}

/// These options are free text. They bypass the config reader, which would trim them and read `no`
/// as false.
void apply_text_options(const Arguments& arguments, RunSpec& spec) {
  if (const auto name = arguments.text("--name")) {
    if (const auto problem = name_problem(*name)) throw InputError("--name: " + *problem);
    spec.name = *name;
  }
  if (const auto seed = arguments.text("--seed")) {
    if (seed->empty()) throw InputError("--seed cannot be empty");
    spec.conditions.seed = seed;
  }
  if (const auto folder = arguments.text("--transcripts")) {
    if (folder->empty()) throw InputError("--transcripts needs a folder");
    spec.run.transcripts = fs::weakly_canonical(fs::absolute(*folder));
  }
}

/// The other options go on top of the file, so what they must agree with is checked again.
void apply_settings_option(const Arguments& arguments, RunSpec& spec,
                           std::vector<Override>& overrides) {
  const auto path = arguments.text("--settings");
  if (!path) return;
  apply_settings_file(*path, spec);
  Conditions& conditions = spec.conditions;
  if (arguments.has("--rules") && rules_from(arguments) != conditions.rules) {
    if (!conditions.openings.lines.empty() && !arguments.has("--openings"))
      throw InputError("--rules: the openings of " + *path +
                       " are for its rules; give --openings too");
    conditions.rules = rules_from(arguments);
  }
  if (!arguments.has("--adjudicate")) {
    overrides.push_back({"'adjudicate' in " + *path, "", "adjudicate",
                         std::string(to_string(conditions.adjudicate))});
  }
  if (arguments.has("--restart")) spec.run.batch = 1;
}

/// Applies `--settings`, and the options that stand for a config's keys.
void apply_key_options(const Arguments& arguments, RunSpec& spec) {
  std::vector<Override> overrides = overrides_from(arguments);
  apply_settings_option(arguments, spec, overrides);
  if (arguments.has("--restart")) spec.run.restart = true;
  if (arguments.has("--freeze")) spec.run.freeze = true;
  apply_overrides(overrides, spec);
}

}  // namespace

Parameters playing_options() {
  return {{"--name", "NAME", "Store the games under this name; the same name again resumes"},
          {"--concurrency", "N", "Games at once (default: the usable cores)"},
          {"--machines", "FILE", "Play on the machines that this YAML file lists"},
          {"--batch", "N", "Games at once in each process, for bots that offer it"},
          {"--sandbox", "MODE", "auto (default), off or strict"},
          {"--transcripts", "DIR", "Keep all that is said to and by each bot in this folder"}};
}

Parameters time_options() {
  return {{"--move-ms", "N", "Time for each answer (default: 1000, or 10000 with --nodes)"},
          {"--clock-ms", "N", "Time for a whole game, instead"},
          {"--increment-ms", "N", "Added to the clock after each answer"},
          {"--nodes", "N", "A search budget for each answer"},
          {"--grace-ms", "N", "How late an answer may be (default: 50)"},
          {"--startup-ms", "N", "Time to say ready (default: 10000)"}};
}

Parameters settings_option() {
  return {{"--settings", "FILE", "Take the conditions from a site's settings.yaml, or a config"}};
}

Parameters side_time_options(const std::string& side, const std::string& bot) {
  return {{"--" + side + "-move-ms", "N", "Time for each answer of " + bot + " alone"},
          {"--" + side + "-clock-ms", "N", "A clock for " + bot + " alone"},
          {"--" + side + "-increment-ms", "N", "Added to that clock after each answer"},
          {"--" + side + "-nodes", "N", "A search budget for " + bot + " alone"}};
}

TimeControl side_time_from(const Arguments& arguments, const std::string& side,
                           const TimeControl& usual) {
  std::vector<Override> overrides;
  for (const auto& [option, section, key] : kKeyOptions) {
    if (section != std::string_view("time")) continue;
    const std::string own = "--" + side + std::string(option).substr(1);
    overrides.push_back({own, section, key, arguments.text(own)});
  }
  RunSpec spec{.conditions = {.time = usual}};
  apply_overrides(overrides, spec);
  return spec.conditions.time;
}

void apply_setting_options(const Arguments& arguments, RunSpec& spec) {
  apply_key_options(arguments, spec);
  apply_text_options(arguments, spec);
  if (const auto file = arguments.text("--machines")) spec.run.machines = load_machines(*file);
  if (!arguments.has("--slurm")) return;
  if (arguments.has("--machines")) throw InputError("give --machines or --slurm, not both");
  spec.run.slurm.cores = spec.run.concurrency;
  spec.run.machines = {spec.run.slurm};
}

void apply_checking_options(const Arguments& arguments, RunSpec& spec) {
  apply_overrides(overrides_from(arguments), spec);
}

RunSpec settings_from(const Arguments& arguments) {
  RunSpec spec{.conditions = {.rules = rules_from(arguments)}};
  apply_key_options(arguments, spec);
  return spec;
}

}  // namespace congkak::arena
