#include "arena/config/config.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/config/bot_list.hpp"
#include "arena/config/settings.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

Section top_section(const Source& source, const YamlNode& tree) {
  Section::Options options{.templates = true};
  for (const char* key :
       {"move_ms", "clock_ms", "increment_ms", "nodes", "grace_ms", "startup_ms"}) {
    options.misplaced[key] = "it goes inside 'time:', indented";
  }
  for (const char* key : {"memory_mb", "processes", "scratch_mb", "stack_mb"}) {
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

Anchor read_anchor(const Setting& setting, const std::vector<BotSpec>& bots) {
  const Section section(setting, {"bot", "elo"});
  const Setting& bot = section.require("bot");
  Anchor anchor{.bot = bot.text("a bot's name")};
  if (const auto* elo = section.find("elo"))
    anchor.elo = elo->real(-kMostAnchorElo, kMostAnchorElo);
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

void read_bots(const Section& top, TournamentSpec& spec) {
  BotSpec defaults;
  apply_bot_settings(top, defaults);

  const Setting& bots = top.require("bots");
  spec.bots = read_bot_list(bots, defaults);
  if (spec.bots.size() < 2 && std::ranges::none_of(spec.bots, is_every_submission)) {
    bots.reject(fmt::format("a tournament needs at least two bots, not {}; start each with '- '",
                            spec.bots.size()));
  }
  if (spec.format == Format::gauntlet && is_every_submission(spec.bots.front())) {
    bots.items().front().reject(
        "in a gauntlet the first bot plays the rest; put one bot before "
        "'submitted: all'");
  }
  if (spec.sprt && (spec.bots.size() != 2 || std::ranges::any_of(spec.bots, is_every_submission))) {
    top.require("sprt").reject(
        "sprt tests one bot against another; list exactly two, the new one first");
  }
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
  spec.database = read_database(top);
  read_settings(top, spec);
  read_bots(top, spec);
  return spec;
}

std::string database_of_config(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  return read_database(top_section(source, *tree));
}

}  // namespace congkak::arena
