#include "arena/processes/machine_trouble.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/free_space.hpp"
#include "arena/common/words.hpp"

namespace congkak::arena {
namespace {

void rule_out_disk(const std::string& folder, const Launch& launch, bool seemed_full) {
  const std::int64_t free = free_bytes(folder);
  // The program's own files are gone from the scratch folder by now. If it has all the room that it
  // was promised, it alone filled the disk.
  if (free >= launch.limits.scratch_mb << 20 || (!seemed_full && free >= kFullDiskBytes)) return;
  throw Failure(
      fmt::format("the disk of {} is full: it has {} MiB free of the {} that a bot or build may "
                  "use; make room there{}",
                  folder, free >> 20, launch.limits.scratch_mb,
                  folder == launch.confinement->build_folder ? "" : ", or set $TMPDIR"));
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
    throw MachineBusy(fmt::format(
        "this machine ran out of memory, and the kernel killed `{}` within its limit of {} MiB",
        join_command(launch.arguments), launch.limits.memory_mb));
  }

  const auto says = [&](std::string_view words) {
    return output.find(words) != std::string_view::npos;
  };
  if (const auto& confinement = launch.confinement) {
    const bool seemed_full =
        ending.disk_was_full || says("No space left on device") || says("ENOSPC");
    rule_out_disk(confinement->scratch_parent, launch, seemed_full);
    rule_out_disk(confinement->build_folder, launch, seemed_full);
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
