#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "arena/common/model/stored_copy.hpp"
#include "arena/processes/program/locate.hpp"

namespace congkak::arena {

/// Notices that a bot's files, or what runs them, are no longer those that a run began with. Any
/// thread may ask. Both checks throw Failure.
class BotWatch {
 public:
  /// `check_content` is called when a file has been touched, and throws if that matters.
  BotWatch(std::string name, const LocatedProgram& located, std::function<void()> check_content,
           std::string stamp);
  /// For a bot given by command. `stamp` is its change_stamp() from before `hash` was computed.
  BotWatch(std::string name, const LocatedProgram& located, std::string hash, std::string stamp);
  /// For a submission whose copy is sound.
  BotWatch(std::string name, const LocatedProgram& located, Manifest files, std::string stamp);

  /// Cheap unless a file has been touched.
  void check_files();
  void check_runtime() const;

  const std::string& runtime() const { return runtime_; }

 private:
  std::string name_;
  LocatedProgram located_;
  std::string runtime_;
  std::function<void()> check_content_;
  std::mutex mutex_;
  std::string stamp_;
};

/// Throws Failure, saying how to mend it, unless `folder` holds these files.
void require_sound_copy(const std::string& bot, const std::string& folder, const Manifest& files);

}  // namespace congkak::arena
