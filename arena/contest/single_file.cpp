#include "arena/contest/single_file.hpp"

namespace congkak::arena {

BotFile bot_file_for_single_file(const std::string& name) {
  const std::string ending = fs::path(name).extension();
  const std::string file = name.starts_with('-') ? "./" + name : name;
  if (ending == ".py") return {.command = {"python3", file}};
  if (ending == ".js" || ending == ".mjs" || ending == ".cjs") return {.command = {"node", file}};
  if (ending == ".jar") return {.command = {"java", "-jar", file}};
  if (ending == ".java") {
    return {.command = {"java", "-cp", ".", fs::path(name).stem()},
            .build = {"javac", "-encoding", "UTF-8", file}};
  }
  if (ending == ".cpp" || ending == ".cc" || ending == ".cxx") {
    return {.command = {"./bot"}, .build = {"c++", "-std=c++20", "-O2", file, "-o", "bot"}};
  }
  if (ending == ".c")
    return {.command = {"./bot"}, .build = {"cc", "-O2", file, "-o", "bot", "-lm"}};
  if (ending == ".rs") {
    return {.command = {"./bot"},
            .build = {"rustc", "--edition=2021", "-O", "--crate-name=bot", file}};
  }
  return {.command = {"./" + name}};
}

}  // namespace congkak::arena
