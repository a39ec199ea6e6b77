#include "arena/reports/tune_report.hpp"

#include <cmath>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/ratings/spsa.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/tournament/tuning/tune_schedule.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The value as the bot gets it: an integer for an integer parameter.
Value parameter_value(const TuneParameter& parameter, double value) {
  const double usable = usable_value(parameter, value);
  return parameter.integer ? Value(static_cast<std::int64_t>(usable)) : Value(usable);
}

/// Keeps the decimals that matter at this parameter's step size, even for an integer parameter.
Value value_with_decimals(const TuneParameter& parameter, double value) {
  return usable_value({.min = -HUGE_VAL, .max = HUGE_VAL, .c_end = parameter.c_end}, value);
}

Value::Object tune_summary(const Database& database, const StoredTune& tune) {
  const char* unfinished = is_running(database.path(), tune.name) ? "running" : "unfinished";
  const auto test = find_test(database, tune.id);
  return {{"name", tune.name},       {"bot", tune.bot},
          {"rules", tune.rules},     {"time", tune.time},
          {"scoring", tune.scoring}, {"openings", tune.openings},
          {"pairs", tune.now.pairs}, {"planned", tune.planned},
          {"faults", tune.faults},   {"state", tune.finished.empty() ? unfinished : "finished"},
          {"created", tune.created}, {"test_tournament", test ? Value(test->name) : Value()}};
}

/// Quotes text that YAML would otherwise misread, or cut short.
std::string yaml_word(const std::string& text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
  if (text.find_first_not_of(kPlain) == std::string::npos && text != "-" &&
      lowercase(text) != "null")
    return text;
  return to_json(text);
}

}  // namespace

Sheet tunes_sheet(const Database& database) {
  constexpr auto kHidden = Column::Look::hidden;
  std::vector<Row> rows;
  for (const std::string& name : tune_names(database)) {
    Row& row = rows.emplace_back();
    for (auto& member : tune_summary(database, require_tune(database, name)))
      row.push_back(std::move(member.value));
  }
  return sheet_of({{"name"},
                   {"bot"},
                   {"rules"},
                   {"time"},
                   {"scoring", kHidden},
                   {"openings", kHidden},
                   {"pairs"},
                   {"planned"},
                   {"faults"},
                   {"state"},
                   {"created"},
                   {"test_tournament", kHidden}},
                  std::move(rows));
}

Sheet parameters_sheet(const StoredTune& tune) {
  constexpr auto kHidden = Column::Look::hidden;
  std::vector<Row> rows;
  for (std::size_t i = 0; i < tune.parameters.size(); ++i) {
    const TuneParameter& one = tune.parameters[i];
    const double value = tune.now.values[i];
    const double noise = tune.now.noise[i];
    const std::string_view bound = bound_reached(one, value);
    const auto exact = [&](double number) {
      return one.integer ? parameter_value(one, number) : Value(number);
    };
    rows.push_back({one.name, exact(one.min), exact(one.max), exact(one.start),
                    parameter_value(one, value), value_with_decimals(one, kNoiseWidth * noise),
                    is_beyond_noise(one, value, noise), bound.empty() ? Value() : Value(bound),
                    one.integer, one.c_end, one.r_end});
  }
  return sheet_of({{"parameter"},
                   {"min"},
                   {"max"},
                   {"start"},
                   {"value"},
                   {"noise"},
                   {"moved"},
                   {"bound"},
                   {"integer", kHidden},
                   {"c_end", kHidden},
                   {"r_end", kHidden}},
                  std::move(rows));
}

Value::Object tune_fields(const Database& database, const StoredTune& tune) {
  Value::Object values;
  for (std::size_t i = 0; i < tune.parameters.size(); ++i)
    values.push_back(
        {tune.parameters[i].name, parameter_value(tune.parameters[i], tune.now.values[i])});
  Value::Object fields = tune_summary(database, tune);
  fields.push_back({"parameters", std::move(values)});
  fields.push_back({"details", to_value(parameters_sheet(tune))});
  return fields;
}

Value tune_history(const Database& database, const StoredTune& tune) {
  const std::vector<TunePoint> points = load_tune_points(database, tune);
  Value::List pairs;
  for (const TunePoint& point : points) pairs.emplace_back(point.pairs);
  Value::List values;
  Value::List noise;
  for (std::size_t i = 0; i < tune.parameters.size(); ++i) {
    Value::List own_values;
    Value::List own_noise;
    for (const TunePoint& point : points) {
      own_values.push_back(value_with_decimals(tune.parameters[i], point.values[i]));
      own_noise.push_back(value_with_decimals(tune.parameters[i], kNoiseWidth * point.noise[i]));
    }
    values.emplace_back(std::move(own_values));
    noise.emplace_back(std::move(own_noise));
  }
  return Value::Object{
      {"pairs", std::move(pairs)}, {"values", std::move(values)}, {"noise", std::move(noise)}};
}

std::string text_to_paste(const StoredTune& tune) {
  BotOptions options = options_for(tune.parameters, tune.now.values);
  options.merge(options_from_text(tune.options));
  std::string yaml;
  std::string flags;
  for (const auto& [name, value] : options) {
    yaml += fmt::format("{}{}: {}", yaml.empty() ? "" : ", ", yaml_word(name), yaml_word(value));
    flags += " --first-option " + shell_quoted(fmt::format("{}={}", name, value));
  }
  return fmt::format(
      "For its bot.yaml, or a config:\n  options: {{{}}}\nFor `congkak match`:\n {}\n", yaml,
      flags);
}

std::vector<std::string> tune_advice(const StoredTune& tune) {
  std::vector<std::string> advice;
  std::vector<std::string> unmoved;
  for (std::size_t i = 0; i < tune.parameters.size(); ++i) {
    const TuneParameter& one = tune.parameters[i];
    if (!is_beyond_noise(one, tune.now.values[i], tune.now.noise[i])) unmoved.push_back(one.name);
    const std::string_view bound = bound_reached(one, tune.now.values[i]);
    if (bound.empty()) continue;
    advice.push_back(fmt::format(
        "{} has hit its bound: it is at or near its {}, {}, and the best value may lie beyond",
        one.name, bound, bound == "min" ? one.min : one.max));
  }
  if (!unmoved.empty()) {
    advice.push_back(
        fmt::format("{} {} not moved beyond noise: the start may be good, the bot may not read the "
                    "option, or it takes more pairs or a larger c_end",
                    listed(unmoved), unmoved.size() == 1 ? "has" : "have"));
  }
  return advice;
}

}  // namespace congkak::arena
