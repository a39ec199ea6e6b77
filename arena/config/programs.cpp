#include "arena/config/programs.hpp"

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/config/bot_file.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::vector<std::string> command_words(const std::string& text, const fs::path& folder) {
  const std::string path = expand_home(text);
  if (text.find_first_of(" '\"\\&;") != std::string::npos &&
      type_of_file(folder / path) == fs::file_type::regular) {
    return {path.find('/') == std::string::npos ? "./" + path : path};
  }
  std::vector<std::string> words = split_command(text);
  if (words.empty() || words.front().empty()) throw ParseError("the command is empty");
  for (auto& word : words) {
    if (word.starts_with("“") || word.starts_with("‘")) {
      throw ParseError("the curly quote in " + in_quotes(word) + " does not quote; use \" or '");
    }
    word = expand_home(word);
  }
  const auto after_name = words.front().find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  if (after_name != std::string::npos && words.front()[after_name] == '=') {
    throw ParseError("commands run without a shell, so " + in_quotes(words.front()) +
                     " cannot set a variable; use env: in the config or bot.yaml");
  }
  return words;
}

std::vector<std::string> read_command(const Setting& setting, const fs::path& folder) {
  constexpr std::string_view kWanted = "a command line, or a list of its words";
  if (!setting.is_list())
    return setting.parsed(kWanted,
                          [&](const std::string& text) { return command_words(text, folder); });
  std::vector<std::string> words;
  for (const Setting& word : setting.items()) words.push_back(word.exact_text());
  if (words.empty() || words.front().empty()) {
    setting.reject("the command is empty; its first word names the program");
  }
  return words;
}

std::map<std::string, std::string> read_env(const Setting& setting) {
  std::map<std::string, std::string> env;
  for (const Setting& entry : setting.entries("a map such as {MODEL: small}")) {
    if (entry.label().empty() || entry.label().find_first_of("=: ") != std::string::npos) {
      entry.reject(in_quotes(entry.label()) + " cannot name a variable; write 'NAME: value'");
    }
    env.emplace(entry.label(), entry.exact_text());
  }
  return env;
}

BotOptions read_options(const Setting& setting) {
  BotOptions options;
  for (const Setting& entry : setting.entries("a map such as {tempo: 0.4}")) {
    if (const auto problem = option_name_problem(entry.label())) {
      const bool colon = entry.label().find_first_of(":=") != std::string::npos;
      entry.reject(*problem + (colon ? "; write 'NAME: value', with a space after the colon" : ""));
    }
    std::string value;  // a list in the protocol has commas
    for (const Setting& item : entry.items())
      value += (value.empty() ? "" : ",") + item.text("a number, a word or a list of them");
    if (const auto problem = option_value_problem(value)) entry.reject(*problem);
    options.emplace(entry.label(), value);
  }
  if (options.size() > kMostOptions)
    setting.reject(fmt::format("a bot has at most {} options", kMostOptions));
  return options;
}

std::string read_bot_name(const Setting& setting) {
  std::string name = setting.text();
  if (const auto problem = bot_name_problem(name))
    setting.reject(in_quotes(name) + ": " + *problem);
  return name;
}

std::optional<FolderBot> load_folder_bot(const fs::path& path) {
  const bool is_the_file = (path.filename() == "bot.yaml" || path.filename() == "bot.yml") &&
                           type_of_file(path) == fs::file_type::regular;
  const auto file = is_the_file ? path : find_bot_file(path);
  if (!file) return std::nullopt;
  const fs::path folder = resolve_path(fs::current_path(), file->parent_path());
  const BotFile bot = load_bot_file(*file);
  return FolderBot{bot.name.empty() ? folder.filename().string() : bot.name,
                   {.command = bot.command,
                    .dir = folder,
                    .owns_dir = true,
                    .env = bot.env,
                    .options = bot.options,
                    .build = bot.build}};
}

}  // namespace congkak::arena
