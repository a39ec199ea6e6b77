#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/errors.hpp"
#include "arena/processes/sandbox/confined_build.hpp"

namespace congkak::arena {

/// The message ends with the last lines of the build's output.
class BuildFailed : public InputError {
 public:
  BuildFailed(const std::string& cause, BuildRun failed);

  std::string problem;  ///< The message's first line.
  BuildRun build;
};

struct FolderBuildOptions {
  SandboxMode sandbox = SandboxMode::automatic;
  std::vector<std::string> arena_files;  ///< Secret from the build, and no part of the bot.
  std::stop_token stop;
  std::function<void()> on_build = [] {};  ///< Called if a build is needed, before it starts.
};

/// Like locate(), but first runs the program's `build` in its own folder, confined as `submit`
/// would. That is skipped if the folder's content is as the last successful build left it.
LocatedProgram build_and_locate(const Program& program, const FolderBuildOptions& options);

}  // namespace congkak::arena
