#include "arena/contest/intake/stale_files.hpp"

#include <elf.h>

#include <algorithm>
#include <set>

#include "arena/contest/intake/sources.hpp"

namespace congkak::arena {

namespace {

bool is_library(const std::string& path) {
  return !ending_among(path, {".o", ".a", ".so", ".jar", ".class"}).empty();
}

/// Of a compiled file or its source: `Bot` for `classes/Bot$1.class`, and `main` for `main.c.o`.
std::string unit_of(const std::string& path) {
  const std::string name = fs::path(path).filename();
  return name.substr(0, name.find_first_of(".$"));
}

/// Whether the file is in a folder that CMake or Cargo keeps its state in.
bool is_tool_state(const Bundle& bundle, const fs::path& path) {
  if (path.filename() == "CMakeCache.txt") return true;
  if (path.filename() == "Makefile" &&
      bundle.files().at(path).content.starts_with("# CMAKE generated"))
    return true;
  fs::path folder;
  for (const fs::path& part : path.parent_path()) {
    if (part == "CMakeFiles" ||
        (part == "target" && bundle.files().contains(folder / "Cargo.toml")))
      return true;
    folder /= part;
    if (bundle.files().contains(folder / "CMakeCache.txt") &&
        !bundle.files().contains(folder / "CMakeLists.txt"))
      return true;
  }
  return false;
}

}  // namespace

bool is_native_source(const std::string& path) {
  return !ending_among(path, {".c", ".cc", ".cpp", ".cxx", ".rs", ".go", ".s", ".asm", ".f90",
                              ".pas", ".adb", ".hs", ".ml", ".zig"})
              .empty();
}

bool is_native_program(const std::string& path, const Bundle::File& file) {
  return !file.is_link && file.content.starts_with(ELFMAG) && !is_library(path) &&
         path.find(".so.") == std::string::npos;
}

std::string named_by_command(const std::vector<std::string>& paths, const BotFile& bot_file) {
  for (const std::string& path : paths) {
    for (const std::string& word : bot_file.command) {
      const bool is_its_class =
          path.ends_with(".class") && unit_of(path) == word.substr(word.rfind('.') + 1);
      if (is_its_class || fs::path(word).lexically_normal() == path) return path;
    }
  }
  return "";
}

std::vector<std::string> stale_files(const Bundle& bundle, const BotFile& bot_file) {
  std::set<std::string> native_units, java_units;
  for (const auto& [path, file] : bundle.files()) {
    if (is_native_source(path)) native_units.insert(unit_of(path));
    if (!ending_among(path, {".java", ".kt", ".scala"}).empty()) java_units.insert(unit_of(path));
  }
  std::vector<std::string> leftovers;
  for (const auto& [path, file] : bundle.files()) {
    const bool is_started = !named_by_command({path}, bot_file).empty();
    // As built on Windows or macOS.
    const bool is_foreign = file.content.starts_with("MZ") ||
                            file.content.starts_with("\xCF\xFA\xED\xFE") ||
                            file.content.starts_with("\xCA\xFE\xBA\xBE");
    const bool is_program =
        is_native_program(path, file) ||
        (is_foreign && !is_library(path) && (is_started || !fs::path(path).has_extension()));
    if ((is_program && !native_units.empty()) ||
        (!ending_among(path, {".o", ".gch"}).empty() && native_units.contains(unit_of(path))) ||
        (path.ends_with(".class") && java_units.contains(unit_of(path))) ||
        (path.ends_with(".jar") && is_started && !java_units.empty()) || path.ends_with(".h.gch") ||
        is_tool_state(bundle, path)) {
      leftovers.push_back(path);
    }
  }
  return leftovers;
}

Bundle sources_in_copy(const std::string& folder) {
  Bundle bundle = read_source(folder, {.mebibytes = 8192, .files = 100'000});
  for (const std::string& path : stale_files(bundle, {})) bundle.remove(path);
  return bundle;
}

void date_back_targets(const Bundle& bundle, const BotFile& bot_file, const std::string& folder) {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::years(10);
  for (const auto& [path, file] : bundle.files()) {
    if (!file.is_link && (is_library(path) || !named_by_command({path}, bot_file).empty()))
      fs::last_write_time(fs::path(folder) / path, long_ago);
  }
}

}  // namespace congkak::arena
