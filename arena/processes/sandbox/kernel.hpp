#pragma once

namespace congkak::arena {

/// What a kernel offers a sandbox.
struct Kernel {
  int landlock_abi = 0;  ///< 0: none.
  bool seccomp = false;

  bool scopes_signals() const { return landlock_abi >= 6; }
  bool guards_truncation() const { return landlock_abi >= 3; }
};

Kernel this_kernel();

}  // namespace congkak::arena
