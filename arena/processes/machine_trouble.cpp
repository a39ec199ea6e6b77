#include "arena/processes/machine_trouble.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/free_space.hpp"
#include "arena/common/words.hpp"
#include "arena/processes/leftovers.hpp"

namespace congkak::arena {
namespace {

bool are_on_one_disk(const std::string& one, const std::string& other) {
  struct stat first{}, second{};
  return ::stat(one.c_str(), &first) == 0 && ::stat(other.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev;
}

void rule_out_disk(const std::string& folder, const Launch& launch, bool seemed_full) {
  const std::int64_t promised = launch.limits.scratch_mb << 20;
  std::int64_t free = free_bytes(folder);
  if (free >= promised || (!seemed_full && free >= kFullDiskBytes)) return;
  // A program that had all the room that it was promised has filled the disk by itself. Its scratch
  // folder is gone by now, but what a build wrote is still there.
  const std::string& built = launch.confinement->build_folder;
  if (are_on_one_disk(folder, built)) free += charge_for_tree(built, promised);
  if (free >= promised) return;
  throw Failure(fmt::format(
      "the disk of {} is full: it has {} MiB free of the {} that a bot or build may "
      "use; make room there{}",
      folder, free >> 20, launch.limits.scratch_mb, folder == built ? "" : ", or set $TMPDIR"));
}

}  // namespace

void rule_out_machine(const Launch& launch, const Ending& ending, std::string_view output,
                      BotWatch* watch) {
  using Kind = Ending::Kind;
  if (watch != nullptr) watch->check_files();
  if (!launch.dir.empty() && ::access(launch.dir.c_str(), X_OK) != 0)
    throw Failure(with_errno("cannot enter " + launch.dir));
  if (ending.kind == Kind::memory || ending.kind == Kind::processes || ending.kind == Kind::scratch)
    return;

  if (ending.killed_for_memory) {
    throw OutOfMemory(fmt::format(
        "this machine ran out of memory, and the kernel killed `{}` within its limit of {} MiB",
        join_command(launch.arguments), launch.limits.memory_mb));
  }

  const auto says = [&](std::string_view words) {
    return output.find(words) != std::string_view::npos;
  };
  if (const auto& confinement = launch.confinement) {
    const bool seemed_full =
        ending.disk_was_full || says("No space left on device") || says("ENOSPC");
    // The build's folder comes first: if both are on one disk, another $TMPDIR is no cure.
    rule_out_disk(confinement->build_folder, launch, seemed_full);
    rule_out_disk(confinement->scratch_parent, launch, seemed_full);
  }

  // The causes below can crash a program. They cannot explain a late or a wrong answer.
  if (ending.kind == Kind::stopped) return;
  if (watch != nullptr) watch->check_runtime();
  if (!ending.low_limit.empty()) {
    throw Failure(
        fmt::format("{} failed ({}) under a hard limit on {} that is below what bots are promised; "
                    "start congkak from a shell without that limit",
                    join_command(launch.arguments), ending.detail, ending.low_limit));
  }
}

}  // namespace congkak::arena
