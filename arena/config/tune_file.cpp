#include "arena/config/tune_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/config/bot_list.hpp"
#include "arena/config/settings.hpp"
#include "arena/config/top_section.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kLargestTunedValue = 1'000'000'000;
constexpr double kSmallestGain = 1e-9;
constexpr double kMostREnd = 10;

TuneParameter read_parameter(const Setting& setting) {
  if (const auto problem = option_name_problem(setting.label())) setting.reject(*problem);
  const Section section(setting.labelled("the parameter " + setting.label()),
                        {"start", "min", "max", "integer", "c_end", "r_end"});
  TuneParameter parameter{.name = setting.label()};
  if (const auto* integer = section.find("integer")) parameter.integer = integer->flag();
  const auto number = [&](const char* key) {
    const Setting value =
        section.require(key).labelled(fmt::format("{} of {}", key, parameter.name));
    return parameter.integer
               ? static_cast<double>(value.whole(-kLargestTunedValue, kLargestTunedValue))
               : value.real(-kLargestTunedValue, kLargestTunedValue);
  };
  parameter.start = number("start");
  parameter.min = number("min");
  parameter.max = number("max");
  const double range = parameter.max - parameter.min;
  if (range < 20 * kSmallestGain) {
    section.require("max").reject(fmt::format(
        "max of {} must be above its min, {}; to keep it fixed, put it in the bot's 'options:'",
        parameter.name, parameter.min));
  }
  if (parameter.start < parameter.min || parameter.start > parameter.max) {
    section.require("start").reject(fmt::format("start of {} must be from {} to {}, not {}",
                                                parameter.name, parameter.min, parameter.max,
                                                parameter.start));
  }
  const auto* c_end = section.find("c_end");
  parameter.c_end = c_end != nullptr ? c_end->real(kSmallestGain, range) : range / 20;
  if (const auto* r_end = section.find("r_end"))
    parameter.r_end = r_end->real(kSmallestGain, kMostREnd);
  return parameter;
}

void read_parameters(const Setting& setting, TuneSpec& spec) {
  BotOptions& fixed = spec.bot.program.options;
  for (const Setting& entry :
       setting.entries("a map such as {tempo: {start: 1, min: 0, max: 2}}")) {
    spec.parameters.push_back(read_parameter(entry));
    fixed.erase(entry.label());
  }
  if (spec.parameters.empty())
    setting.reject("there is nothing to tune; list at least one parameter");
  if (spec.parameters.size() + fixed.size() > kMostOptions)
    setting.reject(fmt::format("a bot has at most {} parameters and options in all", kMostOptions));
}

}  // namespace

TuneSpec load_tune_file(const std::string& path) {
  return parse_tune_file(read_file(path, kMostYamlBytes), path);
}

TuneSpec parse_tune_file(std::string_view bytes, const std::string& path) {
  const Source source(path, bytes);
  const auto tree = parse_yaml(source);
  const Section top = top_section_of_tune(source, *tree);
  TuneSpec spec{read_identity(top, source)};
  // From the real start, a bot that uses no chance would play the same few games throughout.
  spec.conditions.openings = {.kind = OpeningSpec::Kind::random, .steps = 6};
  spec.format.sprt = {.elo0 = 0, .elo1 = 10};
  read_settings(top, spec);
  BotSpec defaults;
  apply_bot_settings(top, defaults);
  spec.bot = read_lone_bot(top.require("bot"), defaults);
  read_parameters(top.require("parameters"), spec);
  if (const auto* pairs = top.find("pairs")) spec.pairs = pairs->whole(1, kMostTunePairs);
  return spec;
}

}  // namespace congkak::arena
