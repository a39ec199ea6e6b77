#include "arena/config/settings.hpp"

#include <fmt/format.h>

#include "arena/common/model/enum_words.hpp"
#include "arena/common/words.hpp"
#include "arena/config/openings.hpp"
#include "arena/formats/format.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kMostMb = 1 << 24;
constexpr std::int64_t kMostProcessLimit = 65'536;
constexpr double kMostSprtElo = 2000;
constexpr double kLeastErrorRate = 1e-9;
constexpr double kMostErrorRate = 0.49;

/// One of the enumerators up to `last`, as to_string spells them.
template <typename Enum>
Enum read_enumerator(const Setting& setting, Enum last) {
  return static_cast<Enum>(setting.choice(enum_words<Enum>(static_cast<int>(last) + 1)));
}

std::int64_t read_even(const Setting& setting, std::int64_t least, std::int64_t most) {
  const std::int64_t count = setting.whole(least, most);
  if (count % 2 != 0) {
    setting.reject(
        fmt::format("{} must be even, so that each bot has each seat equally often; use "
                    "{} or {}",
                    setting.label(), count - 1, count + 1));
  }
  return count;
}

void apply_time(const Setting& setting, TimeControl& time) {
  const Section section(setting,
                        {"move_ms", "clock_ms", "increment_ms", "nodes", "grace_ms", "startup_ms"});
  const auto* move = section.find("move_ms");
  const auto* clock = section.find("clock_ms");
  const auto* nodes = section.find("nodes");
  if (move != nullptr && clock != nullptr) {
    clock->reject(
        fmt::format("{} is for each answer and {} for a whole game; keep one of them, not both",
                    move->label(), clock->label()));
  }
  if (move != nullptr || clock != nullptr || nodes != nullptr) {
    const bool only_nodes = move == nullptr && clock == nullptr;
    const std::int64_t usual_ms = only_nodes ? kMoveMsWithNodes : TimeControl{}.move_ms;
    time.move_ms = move != nullptr ? move->whole(1, kMostMs) : usual_ms;
    time.clock_ms = clock != nullptr ? clock->whole(1, kMostMs) : 0;
    time.nodes = nodes != nullptr ? static_cast<std::uint64_t>(nodes->whole(1, INT64_MAX)) : 0;
    if (clock == nullptr) time.increment_ms = 0;
  }
  if (const auto* increment = section.find("increment_ms")) {
    time.increment_ms = increment->whole(0, kMostMs);
    if (!time.on_clock()) {
      increment->reject(fmt::format("{} is added to a clock; give {} too", increment->label(),
                                    setting.source().label("clock_ms")));
    }
  }
  if (const auto* grace = section.find("grace_ms")) time.grace_ms = grace->whole(0, kMostMs);
  if (const auto* start = section.find("startup_ms")) time.startup_ms = start->whole(1, kMostMs);
}

void apply_limits(const Setting& setting, Limits& limits) {
  const Section section(setting, {"memory_mb", "processes", "scratch_mb", "stack_mb"});
  if (const auto* mb = section.find("memory_mb")) limits.memory_mb = mb->whole(1, kMostMb);
  if (const auto* mb = section.find("scratch_mb")) limits.scratch_mb = mb->whole(1, kMostMb);
  if (const auto* mb = section.find("stack_mb")) limits.stack_mb = mb->whole(1, kMostMb);
  if (const auto* count = section.find("processes")) {
    limits.processes = count->whole(1, kMostProcessLimit);
  }
}

Rules read_rules(const Setting& setting) {
  if (!setting.is_map())
    return setting.parsed("a preset, changes such as holes=5,seeds=4, or a map", parse_rules);
  std::vector<std::string> keys(kRuleKeys.begin(), kRuleKeys.end());
  keys.insert(keys.begin(), "preset");
  const Section section(setting, keys);
  Rules rules;
  if (const auto* preset = section.find("preset")) rules = preset->parsed("text", preset_rules);
  for (const auto& key : std::span(keys).subspan(1)) {
    if (const auto* rule = section.find(key))
      rule->parsed("a value of that rule",
                   [&](const std::string& value) { set_rule(rules, key, value); });
  }
  return rules;
}

void read_conditions(const Section& top, Conditions& conditions) {
  if (const auto* rules = top.find("rules")) conditions.rules = read_rules(*rules);
  if (const auto* scoring = top.find("scoring")) {
    conditions.scoring = read_enumerator(*scoring, Scoring::seeds);
  }
  if (const auto* book = top.find("openings"))
    conditions.openings = read_openings(*book, conditions.rules);
  if (const auto* seed = top.find("seed")) conditions.seed = seed->text("a number or any text");
  const auto* adjudicate = top.find("adjudicate");
  if (adjudicate == nullptr || adjudicate->says_no()) return;
  conditions.adjudicate = read_enumerator(*adjudicate, Adjudication::majority);
  if (conditions.adjudicate == Adjudication::none) return;
  if (conditions.rules.rounds > 1) {
    adjudicate->reject(fmt::format(
        "a majority decides nothing while more rounds follow; leave {} out, or use rounds=1",
        adjudicate->label()));
  }
  if (conditions.scoring == Scoring::seeds) {
    adjudicate->reject(
        fmt::format("when {} is seeds, every seed counts and games are played out; leave {} out, "
                    "or score games",
                    adjudicate->source().label("scoring"), adjudicate->label()));
  }
}

void read_run_options(const Section& top, RunOptions& run) {
  if (const auto* concurrency = top.find("concurrency")) {
    run.concurrency = static_cast<int>(concurrency->whole(1, kMostConcurrency));
  }
  if (const auto* restart = top.find("restart")) run.restart = restart->flag();
  if (const auto* batch = top.find("batch")) {
    run.batch = static_cast<int>(batch->whole(1, kMostBatch));
    if (run.batch > 1 && run.restart) {
      batch->reject(fmt::format(
          "a process that is restarted for each game cannot play several; remove {} or restart",
          batch->label()));
    }
  }

  if (const auto* freeze = top.find("freeze")) run.freeze = freeze->flag();
  if (const auto* sandbox = top.find("sandbox")) {
    run.sandbox =
        sandbox->says_no() ? SandboxMode::off : read_enumerator(*sandbox, SandboxMode::strict);
  }
  if (const auto* folder = top.find("transcripts"); folder != nullptr && !folder->says_no()) {
    run.transcripts = folder->path();
    const std::string word = lowercase(folder->text());
    if (word == "true" || word == "yes" || word == "on" ||
        type_of_file(run.transcripts) == fs::file_type::regular) {
      folder->reject_as_not("a folder to write them in");
    }
  }
}

double read_format_setting(const Setting& setting, const FormatSetting& own) {
  if (own.kind == FormatSetting::Kind::real) return setting.real(own.least, own.most);
  const auto least = static_cast<std::int64_t>(own.least),
             most = static_cast<std::int64_t>(own.most);
  return static_cast<double>(own.kind == FormatSetting::Kind::even ? read_even(setting, least, most)
                                                                   : setting.whole(least, most));
}

/// Reads the section that is named after `format`, such as `swiss: {rounds: 5}`.
void read_format_section(const Setting& setting, const Format& format, FormatSpec& spec) {
  if (format.name != spec.name) {
    setting.reject(fmt::format(
        "'{0}:' is for 'format: {0}', but the format is {1}; change the format or remove this",
        format.name, spec.name));
  }
  std::vector<std::string> keys(format.settings.size());
  std::ranges::transform(format.settings, keys.begin(), &FormatSetting::key);
  const Section section(setting, keys);
  for (const FormatSetting& own : format.settings) {
    if (const auto* given = section.find(own.key))
      spec.settings[own.key] = read_format_setting(*given, own);
  }
  if (spec.settings.empty()) section.require(keys.front());
}

SprtSpec read_sprt(const Setting& setting, const FormatSpec& format) {
  const Section section(setting, {"elo0", "elo1", "alpha", "beta", "model"});
  SprtSpec sprt{.elo0 = section.require("elo0").real(-kMostSprtElo, kMostSprtElo),
                .elo1 = section.require("elo1").real(-kMostSprtElo, kMostSprtElo)};
  if (sprt.elo0 >= sprt.elo1) {
    const Setting& upper = section.require("elo1");
    upper.reject(fmt::format("{} must be above {}, with the lower first, as in 0 and 10",
                             upper.label(), section.require("elo0").label()));
  }
  if (const auto* alpha = section.find("alpha"))
    sprt.alpha = alpha->real(kLeastErrorRate, kMostErrorRate);
  if (const auto* beta = section.find("beta"))
    sprt.beta = beta->real(kLeastErrorRate, kMostErrorRate);
  if (const auto* model = section.find("model")) {
    sprt.normalized =
        squeezed(model->text()) == "normalised" || model->choice({"logistic", "normalized"}) == 1;
  }
  if (format_of(format).pairings != Pairings::fixed) {
    setting.reject(fmt::format("sprt decides when to stop, and so does 'format: {}'; remove one",
                               format.name));
  }
  return sprt;
}

void read_format(const Section& top, FormatSpec& spec) {
  if (const auto* name = top.find("format"))
    spec.name = format_names().at(name->choice(format_names()));
  for (const Format& format : all_formats()) {
    const auto* section = format.settings.empty() ? nullptr : top.find(format.name);
    if (section != nullptr) read_format_section(*section, format, spec);
  }
  if (const auto* games = top.find("games"))
    spec.games = read_even(*games, 2, kMostGamesPerPairing);
  if (const auto* sprt = top.find("sprt"))
    spec.sprt = sprt->says_no() ? std::nullopt : std::optional(read_sprt(*sprt, spec));
}

}  // namespace

std::vector<std::string> format_keys() {
  std::vector<std::string> keys{"format"};
  for (const Format& format : all_formats()) {
    if (!format.settings.empty()) keys.push_back(format.name);
  }
  return keys;
}

void read_settings(const Section& top, RunSpec& spec) {
  read_format(top, spec.format);
  read_conditions(top, spec.conditions);
  read_run_options(top, spec.run);
  read_time_and_limits(top, spec.conditions.time, spec.conditions.limits);
}

void read_time_and_limits(const Section& section, TimeControl& time, Limits& limits) {
  if (const auto* setting = section.find("time")) apply_time(*setting, time);
  if (const auto* setting = section.find("limits")) apply_limits(*setting, limits);
}

}  // namespace congkak::arena
