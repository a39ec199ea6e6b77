#include "arena/contest/intake/languages.hpp"

#include <optional>

#include "arena/common/errors.hpp"
#include "arena/processes/capture.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr const char* kListPythonPackages = R"py(
import importlib.metadata
found = {}
for package in importlib.metadata.distributions():
    if package.metadata["Name"]:
        found.setdefault(package.metadata["Name"], package.version)
for name in sorted(found, key=str.lower):
    print(name, found[name])
)py";

/// What the program wrote to standard output, or nothing if it failed.
std::optional<std::string> output_in_sandbox(const Sandbox& sandbox, const Program& program) try {
  std::string output;
  const Ending ending = follow_to_end(sandbox.admit(locate(program), {}), std::chrono::seconds(20),
                                      [&](Stream stream, std::string_view text) {
                                        if (stream == Stream::output) output += text;
                                      });
  if (ending.kind != Ending::Kind::exited || ending.code != 0) return std::nullopt;
  return output;
} catch (const InputError&) {
  return std::nullopt;  // it is not installed
}

/// `12.2.0` for `c++ (Debian 12.2.0-14) 12.2.0`, and `18.19.0` for `v18.19.0`.
std::string version_number_in(std::string_view text) {
  for (const std::string_view word : split(text, " v-\n")) {
    if (word.find('.') != std::string_view::npos &&
        word.find_first_not_of("0123456789.") == std::string_view::npos)
      return std::string(word);
  }
  return "";
}

}  // namespace

std::vector<Language> find_languages(const Sandbox& sandbox,
                                     const std::vector<std::string>& grants) {
  const auto ask = [&](std::vector<std::string> command) {
    return output_in_sandbox(sandbox,
                             {.command = std::move(command), .dir = "/", .grants = grants});
  };
  // The programs that infer_bot_file() builds and starts an upload with.
  std::vector<Language> known{{"Python", "python3"}, {"JavaScript", "node"}, {"Java", "javac"},
                              {"C", "cc"},           {"C++", "c++"},         {"Rust", "rustc"}};
  std::vector<Language> found;
  for (Language& language : known) {
    const auto said = ask({language.program, language.name == "Java" ? "-version" : "--version"});
    if (!said) continue;
    language.version = version_number_in(*said);
    if (language.name == "Python") {
      const std::string lines = ask({language.program, "-c", kListPythonPackages}).value_or("");
      for (const std::string_view line : split(lines, "\n")) {
        if (!line.empty()) language.packages.emplace_back(line);
      }
    }
    found.push_back(std::move(language));
  }
  return found;
}

}  // namespace congkak::arena
