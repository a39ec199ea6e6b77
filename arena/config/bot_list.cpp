#include "arena/config/bot_list.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/common/words.hpp"
#include "arena/config/bot_names.hpp"
#include "arena/config/programs.hpp"
#include "arena/config/settings.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kMostGrants = 100;

void add_grants(const Setting& setting, std::vector<std::string>& grants) {
  const auto items = setting.items();
  if (items.size() > kMostGrants) {
    setting.reject(fmt::format("read lists at most {} paths; name their folder", kMostGrants));
  }
  for (const Setting& item : items) {
    const std::string path = item.path();
    if (type_of_file(path) == fs::file_type::not_found) {
      item.reject("read: there is no " + path + "; paths start from the config's folder");
    }
    if (std::ranges::count(grants, path) == 0) grants.push_back(path);
  }
}

void read_submitted(const Section& entry, BotSpec& bot) {
  for (const char* key : {"command", "dir", "env"}) {
    if (const auto* own = entry.find(key)) {
      own->reject(
          fmt::format("a submitted bot runs as it was submitted; remove '{}', or start "
                      "another bot with -",
                      key));
    }
  }
  const Setting& setting = entry.require("submitted");
  std::string text = setting.text("NAME, NAME@VERSION or all");
  if (lowercase(text) == "all") {
    if (const auto* name = entry.find("name")) {
      name->reject("'submitted: all' stands for many bots, which keep their names; remove 'name'");
    }
    bot.submitted = SubmissionRef{};
    return;
  }
  if (text.starts_with('@')) text.erase(0, 1);
  bot.submitted = parse_bot_version(text);
  if (const auto problem = bot_name_problem(bot.submitted->name)) {
    setting.reject(in_quotes(text) + ": " + *problem);
  }
  if (bot.submitted->version.value_or(1) < 1) setting.reject("versions count from 1");
  bot.name = bot.submitted->name;
}

/// Takes the command from `setting`, or from the bot.yaml of the folder that it names.
void read_program(const Setting& setting, bool may_be_folder, BotSpec& bot) {
  if (may_be_folder && !setting.is_list()) {
    const fs::path path = setting.source().folder() / expand_home(setting.text("a command"));
    if (auto found = load_folder_bot(path)) {
      found->program.grants = bot.program.grants;
      bot.program = found->program;
      bot.name = found->name;
      return;
    }
    if (setting.label() == "dir") {
      setting.reject("this bot needs 'command:', as there is no bot.yaml in " + path.string());
    }
  }
  bot.program.command = read_command(setting, bot.program.dir);
}

void read_bot_command(const Setting& setting, const Section& entry, BotSpec& bot) {
  const auto* command = entry.find("command");
  const auto* dir = entry.find("dir");
  if (command == nullptr && dir == nullptr) {
    setting.reject(
        "this bot needs 'command:' or 'submitted:'; only its first key has a - before it");
  }
  if (dir != nullptr) {
    bot.program.dir = dir->path();
    bot.program.owns_dir = true;
    if (type_of_file(bot.program.dir) != fs::file_type::directory) {
      dir->reject("dir: there is no folder " + bot.program.dir +
                  "; paths start from the config's folder");
    }
  }
  if (const auto found = dir != nullptr ? load_folder_bot(bot.program.dir) : std::nullopt)
    bot.program.build = found->program.build;
  read_program(command != nullptr ? *command : *dir, command == nullptr || dir == nullptr, bot);
  if (const auto* env = entry.find("env")) {
    for (const auto& [name, value] : read_env(*env)) bot.program.env[name] = value;
  }
}

/// The name stays empty where it is to come from the command.
BotSpec read_bot(const Setting& setting, BotSpec bot) {
  bot.place = setting.source().place(setting.line());
  bot.program.dir = setting.source().folder();
  if (!setting.is_map()) {
    read_program(setting, true, bot);
    return bot;
  }
  const std::string in_time = "it goes inside 'time:'";
  const Section entry(
      setting.labelled("a bot"),
      {"name", "command", "submitted", "dir", "env", "time", "limits", "read", "options"},
      {.misplaced = {{"move_ms", in_time},
                     {"clock_ms", in_time},
                     {"nodes", in_time},
                     {"memory_mb", "it goes inside 'limits:'"},
                     {"cmd", "did you mean 'command'?"},
                     {"args", "arguments are part of 'command'"}}});
  apply_bot_settings(entry, bot);
  if (entry.find("submitted") != nullptr) {
    bot.program.dir.clear();
    read_submitted(entry, bot);
  } else {
    read_bot_command(setting, entry, bot);
  }
  if (const auto* options = entry.find("options")) {
    for (const auto& [name, value] : read_options(*options)) bot.program.options[name] = value;
  }
  if (const auto* name = entry.find("name")) bot.name = read_bot_name(*name);
  return bot;
}

}  // namespace

void apply_bot_settings(const Section& section, BotSpec& bot) {
  read_time_and_limits(section, bot.time, bot.limits);
  if (const auto* read = section.find("read")) add_grants(*read, bot.program.grants);
}

BotSpec read_lone_bot(const Setting& setting, const BotSpec& defaults) {
  BotSpec bot = read_bot(setting, defaults);
  if (is_every_submission(bot)) setting.reject("one bot is needed here; name it instead of 'all'");
  if (bot.name.empty()) bot.name = default_bot_name(bot.program.command);
  if (const auto problem = bot_name_problem(bot.name)) {
    setting.reject(fmt::format("this bot would be called {}, but {}; give it a 'name:'",
                               in_quotes(bot.name), *problem));
  }
  return bot;
}

std::vector<BotSpec> read_bot_list(const Setting& bots, const BotSpec& defaults) {
  if (!bots.is_list() && !bots.is_map()) bots.reject_as_not("a list with '- ' before each bot");
  const auto items = bots.items();
  if (items.size() > kMostBots) {
    bots.reject(fmt::format("a tournament has at most {}, not {}", counted(kMostBots, "bot"),
                            with_commas(std::ssize(items))));
  }
  std::vector<BotSpec> specs;
  specs.reserve(items.size());
  for (const Setting& item : items) specs.push_back(read_bot(item, defaults));
  name_by_commands(specs);
  name_by_options(specs);

  std::map<std::string, int> lines;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    const std::string& name = specs[i].name;
    const auto [first, is_new] = lines.emplace(name, items[i].line());
    if (is_every_submission(specs[i])) {
      if (!is_new) items[i].reject("'submitted: all' is given twice; keep one");
    } else if (const auto problem = bot_name_problem(name)) {
      items[i].reject(fmt::format("this bot would be called {}, but {}; give it a 'name:'",
                                  in_quotes(name), *problem));
    } else if (!is_new) {
      items[i].reject(fmt::format("the bot on line {} is called {} too; give each its own 'name:'",
                                  first->second, in_quotes(name)));
    }
  }
  return specs;
}

}  // namespace congkak::arena
