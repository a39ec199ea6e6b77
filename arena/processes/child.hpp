#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "arena/processes/launch.hpp"
#include "arena/processes/tree.hpp"

namespace congkak::arena {

/// How a process tree ended.
struct Ending {
  enum class Kind : std::uint8_t {
    exited,       ///< With the status in `code`.
    signalled,    ///< By the signal in `code`.
    stopped,      ///< By Child::stop.
    not_started,  ///< Its executable could not be run; `detail` says why.
    memory,       ///< Killed for going over this limit, as are `processes` and `scratch`.
    processes,
    scratch,
  };

  Kind kind = Kind::stopped;
  int code = 0;
  std::string detail;  ///< In plain words: "exited with status 3", "killed by SIGSEGV".

  // What the warden saw of the machine; see rule_out_machine.
  bool disk_was_full = false;
  bool killed_for_memory = false;  ///< By the kernel, while the program kept within its limit.
  std::string
      low_limit;  ///< A hard limit of the user's that is below what the program was promised.
};

/// The descriptors that the arena holds for each Child, and how many more while one is starting.
inline constexpr int kDescriptorsPerChild = 4;
inline constexpr int kDescriptorsToStartChild = 8;

/// A running program and all that it starts, none of which outlives this object or the arena.
/// Whatever is the arena's or the machine's fault (no descriptors, no fork, a sandbox that cannot
/// be set up) throws Failure, here or from stop().
class Child {
 public:
  explicit Child(const Launch& launch);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// The arena's non-blocking ends of the standard streams.
  int input_fd() const;
  int output_fd() const;
  int error_fd() const;
  /// Becomes readable when the program has ended, even if a child of it holds the streams open.
  int ended_fd() const;

  void close_input();
  /// Its first process, and all that are left of the tree. After stop(), 0 and none.
  int pid() const;
  std::vector<TreeMember> tree() const;

  /// Stops and continues the whole tree; cheap enough for every request.
  void suspend();
  void resume();
  /// Keeps the whole tree on these cores.
  void pin(const std::vector<int>& cores);

  /// Kills what is left, waits until it is gone, and says how the program ended. May be called
  /// again. The streams can still be read afterwards.
  Ending stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace congkak::arena
