#include "arena/common/model/bot_spec.hpp"

#include <algorithm>
#include <array>

#include "arena/common/unicode.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::optional<std::string> name_problem(std::string_view name) {
  if (name.empty()) return "a name cannot be empty";
  if (!is_utf8(name)) return "a name must be UTF-8 text";
  if (printable(name) != name) return "a name cannot hold control characters";
  if (trim(name) != name) return "a name cannot start or end with a space";
  std::size_t characters = 0;
  for (; !name.empty(); take_character(name)) ++characters;
  if (characters > kMostNameCharacters) {
    return "a name has at most " + std::to_string(kMostNameCharacters) + " characters";
  }
  return std::nullopt;
}

std::optional<std::string> bot_name_problem(std::string_view name) {
  if (auto problem = name_problem(name)) return problem;
  if (name == "all") return "'all' stands for every submitted bot, so it cannot name one";
  if (name.starts_with('@')) return "a bot's name cannot start with @";
  if (parse_bot_version(name).version) {
    return "a bot's name cannot end in @ and a number, which is how versions are written";
  }
  return std::nullopt;
}

SubmissionRef parse_bot_version(std::string_view text) {
  const auto at = text.rfind('@');
  if (at != std::string_view::npos && at > 0) {
    if (const auto version = parse_number(text.substr(at + 1))) {
      return {std::string(text.substr(0, at)), version};
    }
  }
  return {std::string(text), std::nullopt};
}

std::string default_bot_name(const std::vector<std::string>& command) {
  constexpr std::array<std::string_view, 11> kInterpreters{
      "python", "pypy", "node", "nodejs", "java", "ruby", "perl", "lua", "php", "sh", "bash"};
  const auto file_name = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  if (command.empty()) return "";
  std::string executable = file_name(command.front());
  const std::string unversioned =
      executable.substr(0, executable.find_last_not_of("0123456789.") + 1);
  if (std::ranges::count(kInterpreters, unversioned) == 0) return executable;
  for (std::size_t i = 1; i < command.size() && command[i] != "-c" && command[i] != "-e"; ++i) {
    if (command[i] == "-cp" || command[i] == "-classpath") {
      ++i;
    } else if (!command[i].starts_with('-') && !bot_name_problem(file_name(command[i]))) {
      return file_name(command[i]);
    }
  }
  return executable;
}

}  // namespace congkak::arena
