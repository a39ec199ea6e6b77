#include "arena/contest/starters/starters.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

// Embedded by the build.
const std::map<std::string_view, std::string_view>& starter_files();
const std::map<std::string_view, std::string_view>& kit_files();

namespace {

using Files = std::map<std::string, std::string>;

std::string first_part(std::string_view path) {
  return std::string(path.substr(0, path.find('/')));
}

/// With its own copy of the engine and kit, a C++ bot builds where congkak is not installed, and
/// in the sandbox. They compile several times faster as one unit.
void add_kit(Files& files) {
  std::string unit = "// The engine and the kit, compiled as one unit.\n";
  for (const auto& [path, content] : kit_files()) {
    constexpr std::string_view kPublic = "include/";
    files["kit/" + std::string(path.substr(path.starts_with(kPublic) ? kPublic.size() : 0))] =
        content;
    if (path.ends_with(".cpp")) unit.append("#include \"").append(path).append("\"\n");
  }
  files["kit/kit.cpp"] = unit;
}

}  // namespace

std::vector<std::string> starter_languages() {
  std::set<std::string> languages;
  for (const auto& [path, content] : starter_files()) languages.insert(first_part(path));
  return {languages.begin(), languages.end()};
}

std::string starter_language(const std::string& word) {
  const std::map<std::string, std::string> other_names{{"c++", "cpp"},         {"js", "javascript"},
                                                       {"node", "javascript"}, {"py", "python"},
                                                       {"python3", "python"},  {"rs", "rust"}};
  std::string language = lowercase(word);
  if (other_names.contains(language)) return other_names.at(language);
  const auto languages = starter_languages();
  if (std::ranges::count(languages, language) == 0) {
    throw InputError("there is no starter for " + in_quotes(word) + ", only for " +
                     listed(languages) + did_you_mean(word, languages));
  }
  return language;
}

std::vector<std::string> write_starter(const std::string& language, const fs::path& folder) {
  Files files;
  for (const auto& [path, content] : starter_files()) {
    if (first_part(path) == language) files.emplace(path.substr(language.size() + 1), content);
  }
  if (language == "cpp") add_kit(files);

  std::error_code ignored;
  if (folder.empty() || (fs::exists(folder, ignored) && !fs::is_directory(folder, ignored))) {
    throw InputError(in_quotes(folder.string()) + " is not a folder; name a new one");
  }
  // A repository that exists already keeps its own.
  if (fs::exists(fs::symlink_status(folder / ".gitignore", ignored))) files.erase(".gitignore");
  std::set<std::string> names;
  for (const auto& [path, content] : files) names.insert(first_part(path));
  for (const auto& name : names) {
    if (fs::exists(fs::symlink_status(folder / name, ignored))) {
      throw InputError((folder / name).string() + " exists and would be lost; name a new folder");
    }
  }
  for (const auto& [path, content] : files) {
    write_file(folder / path, content);
    if (content.starts_with("#!")) {
      fs::permissions(folder / path, fs::perms::owner_exec, fs::perm_options::add, ignored);
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace congkak::arena
