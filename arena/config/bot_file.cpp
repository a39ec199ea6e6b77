#include "arena/config/bot_file.hpp"

#include <algorithm>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/config/programs.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The folders with a bot.yaml that the command mentions, directly or through a file in them.
std::vector<std::string> bot_folders_of(const std::vector<std::string>& command,
                                        const fs::path& here) {
  std::vector<std::string> folders;
  for (const auto& word : command) {
    const fs::path path = resolve_path(here, word);
    const fs::file_type type = type_of_file(path);
    if (word.empty() || type == fs::file_type::not_found) continue;
    const std::string folder = type == fs::file_type::directory ? path : path.parent_path();
    if (find_bot_file(folder) && std::ranges::count(folders, folder) == 0) {
      folders.push_back(folder);
    }
  }
  return folders;
}

std::vector<std::string> read_build(const Setting& setting) {
  if (setting.is_list()) return read_command(setting, setting.source().folder());
  setting.text("a command");  // refuses an empty one
  return {"sh", "-ec", std::string(trim(setting.exact_text()))};
}

FolderBot bot_from_argument(const std::string& text) {
  try {
    if (trim(text).empty()) throw ParseError("the command is empty");
    const std::string path = expand_home(text);
    if (auto bot = load_folder_bot(path)) return *bot;
    if (type_of_file(path) == fs::file_type::directory) {
      throw ParseError(
          "this folder has no bot.yaml; add one with a line such as "
          "'command: python3 bot.py', or give the command itself");
    }
    const fs::path here = fs::current_path();
    const auto command = command_words(text, here);
    return {default_bot_name(command),
            {.command = command, .dir = here, .grants = bot_folders_of(command, here)}};
  } catch (const ParseError& error) {
    throw InputError(printable("the bot " + in_quotes(text) + ": " + error.what()));
  }
}

}  // namespace

std::optional<fs::path> find_bot_file(const fs::path& folder) {
  for (const char* name : {"bot.yaml", "bot.yml"}) {
    if (type_of_file(folder / name) == fs::file_type::regular) return folder / name;
  }
  return std::nullopt;
}

BotFile load_bot_file(const fs::path& path) {
  return parse_bot_file(read_file(path, kMostYamlBytes), path);
}

BotFile parse_bot_file(std::string_view bytes, const std::string& path) {
  const Source source(path, bytes);
  const auto tree = parse_yaml(source);
  const Section section(Setting(source, *tree, "the file", 1),
                        {"name", "command", "build", "env", "options"}, {.templates = true});
  BotFile bot{.command = read_command(section.require("command"), source.folder())};
  if (const auto* name = section.find("name")) bot.name = read_bot_name(*name);
  if (const auto* env = section.find("env")) bot.env = read_env(*env);
  if (const auto* options = section.find("options")) bot.options = read_options(*options);
  if (const auto* build = section.find("build")) bot.build = read_build(*build);
  return bot;
}

Program program_from_argument(const std::string& text) { return bot_from_argument(text).program; }

std::string name_from_argument(const std::string& text) { return bot_from_argument(text).name; }

}  // namespace congkak::arena
