#include "arena/processes/program/bot_watch.hpp"

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/processes/program/runtime.hpp"
#include "arena/processes/program/version.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Empty if a file cannot be read.
std::string or_empty(std::string (*read)(const LocatedProgram&), const LocatedProgram& located) {
  try {
    return read(located);
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace

void require_sound_copy(const std::string& bot, const std::string& folder, const Manifest& files) {
  if (const auto damage = find_damage(folder, files)) {
    throw Failure(fmt::format(
        "the stored copy of {} is damaged: {}; put that back, or submit the same files again",
        in_quotes(bot), *damage));
  }
}

BotWatch::BotWatch(std::string name, const LocatedProgram& located,
                   std::function<void()> check_content, std::string stamp)
    : name_(std::move(name)),
      located_(located),
      runtime_(runtime_of(located)),
      check_content_(std::move(check_content)),
      stamp_(std::move(stamp)) {}

BotWatch::BotWatch(std::string name, const LocatedProgram& located, std::string hash,
                   std::string stamp)
    : BotWatch(std::move(name), located, std::function<void()>(), std::move(stamp)) {
  check_content_ = [this, hash = std::move(hash)] {
    if (or_empty(version_hash, located_) == hash) return;
    throw Failure(fmt::format(
        "the files of the bot {} changed during the run, and games of two versions must not be "
        "rated as one; put them back, or run again to see the other ways on",
        in_quotes(name_)));
  };
}

BotWatch::BotWatch(std::string name, const LocatedProgram& located, Manifest files,
                   std::string stamp)
    : BotWatch(std::move(name), located, std::function<void()>(), std::move(stamp)) {
  check_content_ = [this, files = std::move(files)] {
    require_sound_copy(name_, located_.program.dir, files);
  };
}

void BotWatch::check_files() {
  const std::lock_guard lock(mutex_);
  std::string stamp = or_empty(change_stamp, located_);
  if (!stamp.empty() && stamp == stamp_) return;
  check_content_();
  stamp_ = std::move(stamp);
}

void BotWatch::check_runtime() const {
  if (runtime_of(located_) == runtime_) return;
  throw Failure(fmt::format(
      "the bot {} failed after its interpreter, {}, or that one's packages changed during the run",
      in_quotes(name_), located_.interpreters.back()));
}

}  // namespace congkak::arena
