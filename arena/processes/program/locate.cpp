#include "arena/processes/program/locate.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/processes/program/executable.hpp"
#include "arena/processes/program/paths.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::string shown_word(const std::string& word) { return printable(in_quotes(word)); }

bool is_there(const fs::path& path) { return ::access(path.c_str(), F_OK) == 0; }

std::vector<std::string> colon_separated(const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, ':');) {
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

/// `python` for /usr/bin/python3.12.
std::string tool_name(const fs::path& executable) {
  const std::string name = executable.filename();
  return name.substr(0, name.find_last_not_of("0123456789.-") + 1);
}

/// Without the `./`, but with any `..`, which a link may give another meaning.
std::string in_folder(const std::string& dir, const std::string& word) {
  return fs::path(dir) /
         (word.starts_with("./") && !word.starts_with(".//") ? word.substr(2) : word);
}

std::string bundled_near(const std::string& name) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(program_folder(), ignored)) {
    const std::string bundled = entry.path().filename();
    if (bundled == "congkak-bot-" + name) return "; did you mean '" + bundled + "'?";
    if (bundled.starts_with("congkak-bot-")) names.push_back(bundled);
  }
  return did_you_mean(name, names);
}

std::string find_executable(const Program& program) {
  const std::string& name = program.command.front();
  std::string local = in_folder(program.dir, name);
  if (name.find('/') != std::string::npos) {
    if (is_there(local)) return local;
    throw InputError(
        fmt::format("{} was not found: there is no file {}", shown_word(name), printable(local)));
  }
  if (auto found = find_command(name)) return *found;
  std::string advice = bundled_near(name);
  if (name == "python" && find_command("python3")) advice = "; did you mean 'python3'?";
  if (is_there(local)) advice = "; for the file of that name, write " + shown_word("./" + name);
  throw InputError(shown_word(name) + " was not found beside congkak or on PATH" + advice);
}

/// The program that a `#!` line asks for, through `env` if need be.
std::optional<std::string> shebang_interpreter(const std::vector<std::string>& words,
                                               const Program& program, const std::string& shown) {
  const auto missing = [&](const std::string& name) {
    return InputError(fmt::format(
        "the interpreter {}, named in the #! line of {}, was not found; install it, or name one "
        "that this machine has, as in '#!/usr/bin/env python3'",
        shown_word(name), shown));
  };
  std::string direct = in_folder(program.dir, words.front());
  if (!is_there(direct)) throw missing(words.front());
  if (tool_name(direct) != "env") return direct;
  const auto name = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
    return !word.starts_with('-') && word.find('=') == std::string::npos;
  });
  if (name == words.end() || program.env.contains("PATH")) return {};
  if (name->find('/') != std::string::npos) return shebang_interpreter({*name}, program, shown);
  if (auto found = find_command(*name)) return found;
  throw missing(*name);
}

std::vector<std::string> interpreters_of(const std::string& executable, const Program& program) {
  constexpr int kKernelsDeepestChain = 5;
  std::vector<std::string> chain;
  if (is_interpreter(executable)) chain.push_back(executable);
  std::string file = executable;
  std::string shown = shown_word(program.command.front());
  for (int depth = 0; depth < kKernelsDeepestChain; ++depth) {
    const std::vector<std::string> shebang = inspect_executable(file, shown);
    const auto next = shebang.empty() ? std::nullopt : shebang_interpreter(shebang, program, shown);
    if (!next) return chain;
    file = chain.emplace_back(*next);
    shown = shown_word(file);
  }
  throw InputError("the #! line of " + shown_word(program.command.front()) + " leads in a circle");
}

/// Catches `python3 nosuch.py`, and keeps quiet where an argument need not be a file.
void require_script(const Program& program) {
  constexpr std::array<std::string_view, 12> kScripts{
      ".py", ".js", ".mjs", ".cjs", ".ts", ".jar", ".java", ".rb", ".pl", ".lua", ".php", ".sh"};
  for (std::size_t i = 1; i < program.command.size(); ++i) {
    const std::string& word = program.command[i];
    if (word.starts_with('-')) {
      const bool takes_code = word.size() <= 4 && word.find_first_of("cemp") != std::string::npos;
      if (takes_code) return;
      continue;
    }
    const bool is_script = std::ranges::count(kScripts, fs::path(word).extension().string()) > 0 ||
                           (i == 1 && tool_name(program.command.front()) == "python");
    const std::string path = in_folder(program.dir, word);
    if (!is_script || is_there(path)) return;
    throw InputError(fmt::format("the script {} was not found: there is no file {}",
                                 shown_word(word), printable(path)));
  }
}

/// A folder that merely surrounds the bot, such as `.` or /tmp, does not become its own.
bool can_be_own(const std::string& path, const Program& program) {
  const std::string real = real_path(path);
  for (const char* special : {"/dev", "/proc", "/sys"}) {
    if (is_within(path, special) || is_within(real, special)) return false;
  }
  std::error_code ignored;
  if (!fs::is_directory(real, ignored)) return fs::is_regular_file(real, ignored);
  return !is_within(real_path(program.dir), real) && real != "/tmp";
}

}  // namespace

std::optional<std::string> find_command(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::vector<std::string> folders = colon_separated(path != nullptr ? path : "/usr/bin:/bin");
  folders.insert(folders.begin(), program_folder());
  for (const std::string& folder : folders) {
    std::string file = fs::absolute(fs::path(folder) / name);
    std::error_code ignored;
    if (::access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file, ignored)) return file;
  }
  return {};
}

bool is_interpreter(const std::string& executable) {
  constexpr std::array<std::string_view, 35> kTools{
      "python", "pypy",  "node",   "nodejs", "deno",  "bun",     "java",   "javac",   "ruby",
      "perl",   "lua",   "luajit", "php",    "julia", "Rscript", "dotnet", "mono",    "tclsh",
      "sh",     "bash",  "dash",   "zsh",    "env",   "nice",    "stdbuf", "timeout", "taskset",
      "rustc",  "cargo", "go",     "awk",    "cc",    "c++",     "gcc",    "g++"};
  const fs::path folder = fs::path(executable).parent_path().filename();
  // .NET has no `bin`.
  if (tool_name(executable) == "dotnet" && is_there(fs::path(executable).replace_filename("host")))
    return true;
  return (folder == "bin" || folder == "shims") &&
         std::ranges::count(kTools, tool_name(executable)) > 0;
}

std::vector<std::string> possible_paths(const std::string& argument) {
  std::vector<std::string> paths = colon_separated(argument.substr(argument.find('=') + 1));
  if (!argument.empty() && std::ranges::count(paths, argument) == 0) paths.push_back(argument);
  return paths;
}

LocatedProgram locate(const Program& program, const std::vector<std::string>& arena_files) {
  if (program.command.empty() || program.command.front().empty()) {
    throw InputError("the command is empty");
  }
  LocatedProgram located{.program = program};
  Program& whole = located.program;
  if (whole.dir.empty()) whole.dir = fs::current_path();
  std::error_code ignored;
  if (!fs::is_directory(whole.dir, ignored)) {
    throw InputError("the folder " + printable(whole.dir) + " (its dir) does not exist");
  }
  for (const std::string& file : arena_files) {
    if (!file.empty()) located.arena_files.push_back(real_path(file));
  }
  located.executable = find_executable(whole);
  located.interpreters = interpreters_of(located.executable, whole);
  if (is_interpreter(located.executable)) {
    require_script(whole);
  } else {
    located.own_files.push_back(located.executable);
  }
  for (std::size_t i = 1; i < whole.command.size(); ++i) {
    for (const std::string& word : possible_paths(whole.command[i])) {
      const std::string path = in_folder(whole.dir, word);
      if (can_be_own(path, whole)) located.own_files.push_back(path);
    }
  }
  if (whole.owns_dir) located.own_files.push_back(whole.dir);
  return located;
}

}  // namespace congkak::arena
