#include "arena/config/config.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "arena/base/words.hpp"
#include "arena/config/bot_entries.hpp"
#include "arena/config/openings.hpp"
#include "arena/model/enum_words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr int kMostSwissRounds = 1000;
constexpr int kMostExtraGames = 100'000;
constexpr double kMostElo = 10'000;

Section top_section(const Source& source, const YamlNode& tree) {
  Section::Options options{.templates = true};
  for (const char* key :
       {"move_ms", "clock_ms", "increment_ms", "nodes", "grace_ms", "startup_ms"}) {
    options.misplaced[key] = "it goes inside 'time:', indented";
  }
  for (const char* key : {"memory_mb", "processes", "scratch_mb"}) {
    options.misplaced[key] = "it goes inside 'limits:', indented";
  }
  for (const auto key : kRuleKeys) options.misplaced[std::string(key)] = "it goes inside 'rules:'";
  options.misplaced["rounds"] = "it goes inside 'swiss:' or 'rules:'; games are set by 'games:'";
  options.misplaced["opening"] = "did you mean 'openings'?";
  options.misplaced["seeds"] = "did you mean 'seed', or 'seeds' inside 'rules:'?";
  options.misplaced["command"] = "it belongs to a bot under 'bots:'";
  if (tree.kind == YamlNode::Kind::empty) {
    source.reject(1, "the config is empty; it needs at least 'bots:' and a list of two bots");
  }
  return {Setting(source, tree, "the config", 1),
          {"name",   "format",   "rules",      "games", "scoring",  "concurrency", "database",
           "time",   "openings", "adjudicate", "seed",  "restart",  "sandbox",     "freeze",
           "limits", "read",     "bots",       "swiss", "knockout", "transcripts", "league",
           "sprt",   "anchor",   "batch",      "slurm"},
          options};
}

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

std::string read_tournament_name(const Section& top, const Source& source) {
  const auto* given = top.find("name");
  std::string name = given != nullptr ? given->text() : fs::path(source.path()).stem().string();
  if (const auto problem = name_problem(name)) {
    if (given != nullptr) given->reject(in_quotes(name) + ": " + *problem);
    source.reject(1,
                  "the file's name cannot name the tournament, as " + *problem + "; add 'name:'");
  }
  return name;
}

Rules read_rules(const Setting& setting) {
  const Setting* current = &setting;
  std::optional<Section> section;
  try {
    if (!setting.is_map()) {
      return parse_rules(setting.text("a preset, changes such as holes=5,seeds=4, or a map"));
    }
    std::vector<std::string> keys(kRuleKeys.begin(), kRuleKeys.end());
    keys.insert(keys.begin(), "preset");
    section.emplace(setting, keys);
    Rules rules;
    for (const auto& key : keys) {
      current = section->find(key);
      if (current == nullptr) continue;
      if (key == "preset") {
        rules = preset_rules(current->text());
      } else {
        set_rule(rules, key, current->text("a value of that rule"));
      }
    }
    return rules;
  } catch (const ParseError& error) {
    current->reject(error.what());
  }
}

std::string read_database(const Section& top) {
  const auto* setting = top.find("database");
  if (setting == nullptr) return "";
  const fs::path path = setting->path();
  if (type_of_file(path) == fs::file_type::directory || setting->text().ends_with('/')) {
    setting->reject("database names a folder; name a file, such as " +
                    (path / "arena.db").string());
  }
  return path;
}

/// What makes the games what they are.
void read_play(const Section& top, TournamentSpec& spec) {
  if (const auto* rules = top.find("rules")) spec.rules = read_rules(*rules);
  if (const auto* games = top.find("games"))
    spec.games = read_even(*games, 2, kMostGamesPerPairing);
  if (const auto* scoring = top.find("scoring")) {
    spec.scoring = read_enumerator(*scoring, Scoring::seeds);
  }
  if (const auto* book = top.find("openings")) spec.openings = read_openings(*book, spec.rules);
  if (const auto* seed = top.find("seed")) spec.seed = seed->text("a number or any text");
  const auto* adjudicate = top.find("adjudicate");
  if (adjudicate == nullptr || adjudicate->says_no()) return;
  spec.adjudicate = read_enumerator(*adjudicate, Adjudication::majority);
  if (spec.adjudicate == Adjudication::none) return;
  if (spec.rules.rounds > 1) {
    adjudicate->reject(
        "a majority decides nothing while more rounds follow; use 'adjudicate: none' "
        "or rounds=1");
  }
  if (spec.scoring == Scoring::seeds) {
    adjudicate->reject(
        "with 'scoring: seeds' every seed counts, so games are played out; use "
        "'adjudicate: none' or 'scoring: games'");
  }
}

SlurmSpec read_slurm(const Setting& setting) {
  const Section section(setting, {"tasks", "partition", "time", "args"});
  SlurmSpec slurm;
  if (const auto* tasks = section.find("tasks"))
    slurm.tasks = static_cast<int>(tasks->whole(1, kMostShards));
  if (const auto* partition = section.find("partition")) slurm.partition = partition->text();
  if (const auto* time = section.find("time")) slurm.time = time->text("a time such as 2:00:00");
  if (const auto* args = section.find("args")) {
    try {
      if (!args->is_list()) slurm.args = split_command(args->text("options for sbatch"));
    } catch (const ParseError& error) {
      args->reject(error.what());
    }
    if (args->is_list()) {
      for (const Setting& item : args->items())
        slurm.args.push_back(item.text("an option for sbatch"));
    }
  }
  return slurm;
}

/// How and where they are run.
void read_running(const Section& top, TournamentSpec& spec) {
  spec.database = read_database(top);
  if (const auto* concurrency = top.find("concurrency")) {
    spec.concurrency = static_cast<int>(concurrency->whole(1, kMostConcurrency));
  }
  if (const auto* restart = top.find("restart")) spec.restart = restart->flag();
  if (const auto* batch = top.find("batch")) {
    spec.batch = static_cast<int>(batch->whole(1, kMostBatch));
    if (spec.batch > 1 && spec.restart) {
      batch->reject(
          "a process that is restarted for each game cannot play several; remove 'batch' or "
          "'restart'");
    }
  }
  if (const auto* slurm = top.find("slurm")) spec.slurm = read_slurm(*slurm);
  if (const auto* freeze = top.find("freeze")) spec.freeze = freeze->flag();
  if (const auto* sandbox = top.find("sandbox")) {
    spec.sandbox =
        sandbox->says_no() ? SandboxMode::off : read_enumerator(*sandbox, SandboxMode::strict);
  }
  if (const auto* folder = top.find("transcripts"); folder != nullptr && !folder->says_no()) {
    spec.transcripts = folder->path();
    const std::string word = lowercase(folder->text());
    if (word == "true" || word == "yes" || word == "on" ||
        type_of_file(spec.transcripts) == fs::file_type::regular) {
      folder->reject_as_not("a folder to write them in");
    }
  }
}

/// The one key of the section named after a format, if given.
std::optional<Setting> format_setting(const Section& top, Format chosen, Format owner,
                                      const std::string& key) {
  const std::string name(to_string(owner));
  const auto* setting = top.find(name);
  if (setting == nullptr) return std::nullopt;
  if (chosen != owner) {
    setting->reject(
        fmt::format("'{0}:' is for 'format: {0}', but the format is {1}; change the "
                    "format or remove this",
                    name, to_string(chosen)));
  }
  return Section(*setting, {key}).require(key);
}

void read_format(const Section& top, TournamentSpec& spec) {
  if (const auto* format = top.find("format")) {
    spec.format = read_enumerator(*format, Format::league);
  }
  if (const auto rounds = format_setting(top, spec.format, Format::swiss, "rounds")) {
    spec.swiss_rounds = static_cast<int>(rounds->whole(1, kMostSwissRounds));
  }
  if (const auto extra = format_setting(top, spec.format, Format::knockout, "extra_games")) {
    spec.knockout_extra_games = static_cast<int>(read_even(*extra, 0, kMostExtraGames));
  }
  if (const auto precision = format_setting(top, spec.format, Format::league, "precision")) {
    spec.league_precision = precision->real(0.1, 1000);
  }
}

SprtSpec read_sprt(const Setting& setting, const TournamentSpec& spec) {
  const Section section(setting, {"elo0", "elo1", "alpha", "beta", "model"});
  SprtSpec sprt{.elo0 = section.require("elo0").real(-1000, 1000),
                .elo1 = section.require("elo1").real(-1000, 1000)};
  if (sprt.elo0 >= sprt.elo1) {
    section.require("elo1").reject("elo1 must be above elo0, as in {elo0: 0, elo1: 10}");
  }
  if (const auto* alpha = section.find("alpha")) sprt.alpha = alpha->real(1e-6, 0.49);
  if (const auto* beta = section.find("beta")) sprt.beta = beta->real(1e-6, 0.49);
  if (const auto* model = section.find("model")) {
    sprt.normalized =
        squeezed(model->text()) == "normalised" || model->choice({"logistic", "normalized"}) == 1;
  }
  if (spec.bots.size() != 2 || std::ranges::any_of(spec.bots, is_every_submission)) {
    setting.reject("sprt tests one bot against another; list exactly two, the new one first");
  }
  if (spec.format != Format::round_robin && spec.format != Format::gauntlet) {
    setting.reject(fmt::format("sprt decides when to stop, and so does 'format: {}'; remove one",
                               to_string(spec.format)));
  }
  return sprt;
}

Anchor read_anchor(const Setting& setting, const std::vector<BotSpec>& bots) {
  const Section section(setting, {"bot", "elo"});
  const Setting& bot = section.require("bot");
  Anchor anchor{.bot = bot.text("a bot's name")};
  if (const auto* elo = section.find("elo")) anchor.elo = elo->real(-kMostElo, kMostElo);
  std::vector<std::string> names(bots.size());
  std::ranges::transform(bots, names.begin(), &BotSpec::name);
  if (std::ranges::count(names, anchor.bot) == 0 &&
      std::ranges::none_of(bots, is_every_submission)) {
    const std::string guess = did_you_mean(anchor.bot, names);
    bot.reject("no bot is called " + in_quotes(anchor.bot) +
               (guess.empty() ? "; the bots are " + listed(names) : guess));
  }
  return anchor;
}

void read_field(const Section& top, TournamentSpec& spec) {
  BotSpec defaults;
  apply_bot_settings(top, defaults);
  spec.time = defaults.time;
  const Setting& bots = top.require("bots");
  spec.bots = read_bot_entries(bots, defaults);
  if (spec.bots.size() < 2 && std::ranges::none_of(spec.bots, is_every_submission)) {
    bots.reject(fmt::format("a tournament needs at least two bots, not {}; start each with '- '",
                            spec.bots.size()));
  }
  if (spec.format == Format::gauntlet && is_every_submission(spec.bots.front())) {
    bots.items().front().reject(
        "in a gauntlet the first bot plays the rest; put one bot before "
        "'submitted: all'");
  }
  if (const auto* sprt = top.find("sprt")) spec.sprt = read_sprt(*sprt, spec);
  if (const auto* anchor = top.find("anchor")) spec.anchor = read_anchor(*anchor, spec.bots);
}

}  // namespace

TournamentSpec load_config(const std::string& path) {
  return parse_config(read_file(path, kMostYamlBytes), path);
}

TournamentSpec parse_config(std::string_view bytes, const std::string& path) {
  const Source source(path, bytes);
  const auto tree = parse_yaml(source);
  const Section top = top_section(source, *tree);
  TournamentSpec spec;
  spec.name = read_tournament_name(top, source);
  spec.config_path = source.folder() / fs::path(path).filename();
  spec.config_text = source.text();
  read_format(top, spec);
  read_play(top, spec);
  read_running(top, spec);
  read_field(top, spec);
  return spec;
}

std::string database_of_config(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  return read_database(top_section(source, *tree));
}

}  // namespace congkak::arena
