#include "arena/contest/intake/ways_to_start.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/intake/java.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/intake/stale_files.hpp"
#include "arena/contest/intake/unwrap.hpp"
#include "arena/processes/sandbox/confined_build.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

using Words = std::vector<std::string>;
using Endings = std::initializer_list<std::string_view>;

struct Way {
  std::string file;
  BotFile bot;
  /// It would also be there as a helper of a bot in another language.
  bool may_be_helper = false;
};

Words operator+(Words words, const Words& more) {
  for (const std::string& word : more) words.push_back(word);
  return words;
}

std::string as_argument(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

Words files_ending(const Bundle& bundle, Endings endings, bool at_top) {
  Words paths;
  for (const auto& [path, file] : bundle.files()) {
    if (!ending_among(path, endings).empty() && !(at_top && path.find('/') != std::string::npos))
      paths.push_back(as_argument(path));
  }
  return paths;
}

const std::string& text_of(const Bundle& bundle, const std::string& argument) {
  return bundle.files().at(argument.starts_with("./") ? argument.substr(2) : argument).content;
}

bool is_imported(const Bundle& bundle, const std::string& script, const Words& others) {
  const std::string module = fs::path(script).stem();
  return std::ranges::any_of(others, [&](const std::string& other) {
    return other != script &&
           std::ranges::any_of(split(text_of(bundle, other), "\n"), [&](std::string_view line) {
             const bool imports = line.starts_with("import ") || line.starts_with("from ") ||
                                  line.find("require(") != std::string_view::npos;
             return imports && std::ranges::count(split(line, " ,./'\"()"), module) > 0;
           });
  });
}

void add_scripts(const Bundle& bundle, Endings endings, const std::string& interpreter,
                 std::vector<Way>& ways) {
  const Words all = files_ending(bundle, endings, true);
  Words named = all;
  std::erase_if(named, [](const std::string& path) {
    const std::string stem = lowercase(fs::path(path).stem().string());
    return stem != "bot" && stem != "main" && stem != "index" && stem != "__main__";
  });
  const Words& candidates = named.empty() ? all : named;
  for (const std::string& script : candidates) {
    if (!is_imported(bundle, script, candidates))
      ways.push_back({script, {.command = {interpreter, script}}, named.empty()});
  }
}

void add_java(const Bundle& bundle, std::vector<Way>& ways) {
  const Words sources = files_ending(bundle, {".java"}, false);
  for (const std::string& source : sources) {
    for (const std::string& name : main_classes(text_of(bundle, source))) {
      const bool is_plain = bundle.files().size() == 1 && name.find('.') == std::string::npos;
      const Words javac =
          Words{"javac", "-encoding", "UTF-8"} + (is_plain ? Words{} : Words{"-d", "classes"});
      ways.push_back({source,
                      {.command = {"java", "-cp", is_plain ? "." : "classes", name},
                       .build = javac + sources}});
    }
  }
}

void add_projects(const Bundle& bundle, std::vector<Way>& ways) {
  if (std::ranges::none_of(bundle.files(),
                           [](const auto& entry) { return is_native_source(entry.first); }))
    return;
  for (const auto& [path, file] : bundle.files()) {
    if (path == "Cargo.toml")
      ways.push_back({path, {.build = {"cargo", "build", "--release", "--offline"}}});
    if (path == "CMakeLists.txt")
      ways.push_back({path,
                      {.build = {"sh", "-ec",
                                 "cmake -S . -B cmake-build -DCMAKE_BUILD_TYPE=Release; cmake "
                                 "--build cmake-build"}}});
    if ((lowercase(path) == "makefile" || path == "GNUmakefile") &&
        !file.content.starts_with("# CMAKE generated"))
      ways.push_back({path, {.build = {"make", "-f", path}}});
  }
}

bool has_main(const std::string& source) {
  const std::array<std::string_view, 2> wanted{"main", "("};
  const auto tokens = source_tokens(source);
  return !std::ranges::search(tokens, wanted).empty();
}

void add_loose_sources(const Bundle& bundle, std::vector<Way>& ways) {
  const Words in_c = files_ending(bundle, {".c"}, false);
  const Words in_cpp = files_ending(bundle, {".cpp", ".cc", ".cxx"}, false);
  // By its ending, a compiler would take BOT.C for C++, and not know BOT.CC.
  const auto as = [](const char* language, const Words& sources) {
    const bool is_plain = std::ranges::all_of(sources, [](const fs::path& path) {
      return lowercase(path.extension().string()) == path.extension();
    });
    return (is_plain ? Words{} : Words{"-x", language}) + sources;
  };
  const Words headers = bundle.files().size() > 1 ? Words{"-I.", "-Iinclude"} : Words{};
  const Words build = in_cpp.empty()
                          ? Words{"cc", "-O2"} + headers + as("c", in_c) + Words{"-o", "bot", "-lm"}
                          : Words{"c++", "-std=c++20", "-O2"} + headers + as("c++", in_cpp + in_c) +
                                Words{"-o", "bot"};
  for (const std::string& source : in_cpp + in_c) {
    if (bundle.files().size() == 1 || has_main(text_of(bundle, source)))
      ways.push_back({source, {.command = {"./bot"}, .build = build}});
  }
  for (const std::string& source : files_ending(bundle, {".rs"}, false)) {
    if (bundle.files().size() == 1 || has_main(text_of(bundle, source)))
      ways.push_back({source,
                      {.command = {"./bot"},
                       .build = {"rustc", "--edition=2021", "-O", "--crate-name=bot", source}}});
  }
}

void add_ready_programs(const Bundle& bundle, std::vector<Way>& ways) {
  for (const std::string& jar : files_ending(bundle, {".jar"}, true))
    ways.push_back({jar, {.command = {"java", "-jar", jar}}});
  for (const auto& [path, file] : bundle.files()) {
    const bool runs =
        starts_as_a_program(file.content) || path.ends_with(".sh") || bundle.files().size() == 1;
    if (runs && !is_document(path) && path.find('/') == std::string::npos &&
        ending_among(path, {".jar", ".o", ".so"}).empty())
      ways.push_back({path, {.command = {"./" + path}}});
  }
}

std::string quoted_list(Words words) {
  std::ranges::transform(words, words.begin(), in_quotes);
  return listed(words, 6);
}

}  // namespace

BotFile infer_bot_file(const Bundle& bundle, const std::string& advice) {
  std::vector<Way> ways;
  add_projects(bundle, ways);
  if (ways.empty()) add_loose_sources(bundle, ways);
  add_java(bundle, ways);
  add_scripts(bundle, {".py"}, "python3", ways);
  add_scripts(bundle, {".js", ".mjs", ".cjs"}, "node", ways);
  if (!std::ranges::all_of(ways, &Way::may_be_helper))
    std::erase_if(ways, [](const Way& way) { return way.may_be_helper; });
  if (ways.empty() && files_ending(bundle, {".java"}, false).empty())
    add_ready_programs(bundle, ways);
  if (ways.size() == 1) return ways.front().bot;

  const std::string cure =
      "put a bot.yaml at its top with a line such as 'command: python3 bot.py'" + advice;
  Words files;
  for (const Way& way : ways) files.push_back(way.file);
  if (!ways.empty())
    throw InputError("it could be started in more than one way, from " + quoted_list(files) +
                     "; keep one, or " + cure);
  for (const auto& [path, file] : bundle.files()) files.push_back(path);
  throw InputError("it does not say how to start the bot, and no program or main was found in " +
                   quoted_list(files) + "; " + cure);
}

std::vector<std::string> command_for_built(const Bundle& source, const Bundle& built) {
  Words programs;
  for (const auto& [path, file] : built.files()) {
    const bool is_tools_own = path.find("CMakeFiles/") != std::string::npos ||
                              (path.starts_with("target/") && std::ranges::count(path, '/') > 2);
    if (is_native_program(path, file) && !source.files().contains(path) && !is_tools_own)
      programs.push_back(path);
  }
  if (programs.size() == 1) return {"./" + programs.front()};
  throw InputError((programs.empty()
                        ? "its build makes no program"
                        : "its build makes several programs, " + quoted_list(programs)) +
                   "; put a bot.yaml at its top with its 'build:' and 'command:'");
}

}  // namespace congkak::arena
