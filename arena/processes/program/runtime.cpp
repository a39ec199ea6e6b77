#include "arena/processes/program/runtime.hpp"

#include <glob.h>

#include <cstdlib>
#include <span>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/processes/program/paths.hpp"

namespace congkak::arena {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// The names of the packages, which hold their versions. `versions/*` is for pyenv's shims.
void add_python_packages(Sha256& hash, const fs::path& python) {
  const std::string pattern = fmt::format(
      "{{{},{},{}/.local}}/{{,local/,versions/*/}}lib/python*/{{site,dist}}-packages/[!_]*",
      python.parent_path().parent_path().string(),
      fs::path(real_path(python)).parent_path().parent_path().string(), variable("HOME"));
  glob_t found{};
  ::glob(pattern.c_str(), GLOB_BRACE, nullptr, &found);
  for (const char* package : std::span(found.gl_pathv, found.gl_pathc)) hash.add_field(package);
  ::globfree(&found);
}

}  // namespace

std::string runtime_of(const LocatedProgram& located) {
  if (located.interpreters.empty()) return "none";
  std::string names;
  Sha256 hash;
  for (const char* name : {"PYENV_VERSION", "PYTHONUSERBASE", "JAVA_HOME"})
    hash.add_field(variable(name));
  for (const fs::path interpreter : located.interpreters) {
    // One of the bot's own files is part of its version instead.
    if (located.program.owns_dir && is_within(interpreter.string(), located.program.dir)) continue;
    names += interpreter.string() + " ";
    std::error_code missing;
    hash.add_field(real_path(interpreter));
    hash.add_field(std::to_string(fs::file_size(interpreter, missing)));
    if (interpreter.filename().string().starts_with("py")) add_python_packages(hash, interpreter);
  }
  return fmt::format("{}[{}]", names, to_hex(hash.finish()).substr(0, 8));
}

}  // namespace congkak::arena
