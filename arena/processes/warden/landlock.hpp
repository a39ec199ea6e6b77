#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/common/descriptor.hpp"
#include "arena/processes/launch.hpp"

namespace congkak::warden {

/// The Landlock rules that leave a bot only the files of `confinement`, its scratch folder and its
/// own part of /proc. From ABI 6 on, its signals also stay among its own processes.
///
/// A rule belongs to an inode. Some file systems make a new inode each time that a path is looked
/// up while nobody has it open, so the rule lapses: 9p, which is WSL's /mnt/c, is one, and /proc is
/// another when memory is short. The warden therefore makes the rules and keeps this object, which
/// holds the paths open, while the bot lives.
class FileRules {
 public:
  FileRules(const arena::Confinement& confinement, const std::string& scratch);

  /// Call this in the bot's process. The paths that are held close when it starts the program.
  void enforce();
  /// Call this in the warden, once the bot's process exists.
  void hold_proc_files(int bot);

 private:
  void allow(const std::string& path, std::uint64_t rights);

  std::uint64_t handled_ = 0;
  arena::Descriptor ruleset_;
  std::vector<arena::Descriptor> held_;
};

}  // namespace congkak::warden
