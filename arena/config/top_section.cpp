#include "arena/config/top_section.hpp"

#include <algorithm>

#include "arena/common/words.hpp"
#include "arena/config/bot_list.hpp"
#include "arena/config/machines.hpp"
#include "arena/config/settings.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

const std::vector<std::string> kKeysOfEveryFile{
    "name",     "rules",       "games", "scoring", "concurrency", "database", "time",
    "openings", "adjudicate",  "seed",  "restart", "sandbox",     "freeze",   "limits",
    "read",     "transcripts", "sprt",  "batch",   "machines"};

Section::Options advice_on_top_keys() {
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
  return options;
}

}  // namespace

Section top_section_of_tune(const Source& source, const YamlNode& tree) {
  if (tree.kind == YamlNode::Kind::empty)
    source.reject(1, "the file is empty; a tune needs at least 'bot:' and 'parameters:'");
  Section::Options options = advice_on_top_keys();
  for (const char* key : {"command", "options"}) options.misplaced[key] = "it goes inside 'bot:'";
  options.misplaced["bots"] = "a tune has one 'bot:', and 'parameters:'";
  options.misplaced["params"] = "did you mean 'parameters'?";
  options.misplaced["iterations"] = "did you mean 'pairs'?";
  std::vector<std::string> keys{"bot", "parameters", "pairs"};
  keys.insert(keys.end(), kKeysOfEveryFile.begin(), kKeysOfEveryFile.end());
  return {Setting(source, tree, "the tune", 1), keys, options};
}

void refuse_tune(const Section& top) {
  if (const auto* setting = top.find("parameters"))
    setting->reject("'parameters' makes this the file of a tune; start it with `congkak tune`");
}

Section top_section(const Source& source, const YamlNode& tree) {
  const auto is_of_tune = [](const auto& child) { return squeezed(child.key) == "parameters"; };
  if (std::ranges::any_of(tree.children, is_of_tune)) return top_section_of_tune(source, tree);
  if (tree.kind == YamlNode::Kind::empty) {
    source.reject(1, "the config is empty; it needs at least 'bots:' and a list of two bots");
  }
  Section::Options options = advice_on_top_keys();
  for (const char* key : {"command", "options"})
    options.misplaced[key] = "it belongs to a bot under 'bots:'";
  std::vector<std::string> keys = kKeysOfEveryFile;
  for (const std::string& key : format_keys()) keys.push_back(key);
  keys.insert(keys.end(), {"bots", "anchor", "slurm"});
  keys.insert(keys.end(), kContestKeys.begin(), kContestKeys.end());
  return {Setting(source, tree, "the config", 1), keys, options};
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

bool is_contest(const Section& top) {
  return std::ranges::any_of(kContestKeys,
                             [&](const std::string& key) { return top.find(key) != nullptr; });
}

RunSpec read_identity(const Section& top, const Source& source) {
  RunSpec spec{.name = read_tournament_name(top, source),
               .run = {.database = read_database(top)},
               .config = {source.folder() / fs::path(source.path()).filename(), source.text()}};
  read_machine_keys(top, spec.run, source);
  return spec;
}

}  // namespace congkak::arena
