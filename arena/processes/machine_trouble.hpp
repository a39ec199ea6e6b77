#pragma once

#include <string_view>

#include "arena/common/errors.hpp"
#include "arena/processes/child.hpp"
#include "arena/processes/program/bot_watch.hpp"

namespace congkak::arena {

/// The machine lacks CPU time or memory for a program. That may pass, so the work is worth trying
/// again.
class MachineBusy : public Failure {
 public:
  using Failure::Failure;
};

class OutOfMemory : public MachineBusy {
 public:
  using MachineBusy::MachineBusy;
};

/// Call this before a program's failure is held against it, as a fault or a refusal. It throws
/// Failure if the arena's side may be the cause: files that were moved or changed, another
/// interpreter, a full disk, a lack of memory (OutOfMemory), or a limit from the user's shell.
///
/// `output` is what the program printed. It may lie, so it is only a hint. `watch` may be null.
void rule_out_machine(const Launch& launch, const Ending& ending, std::string_view output,
                      BotWatch* watch = nullptr);

}  // namespace congkak::arena
