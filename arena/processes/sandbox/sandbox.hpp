#pragma once

#include <string>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/processes/launch.hpp"
#include "arena/processes/program/locate.hpp"
#include "arena/processes/sandbox/kernel.hpp"
#include "arena/processes/sandbox/secrets.hpp"

namespace congkak::arena {

/// Decides what bots may do. The warden enforces it.
class Sandbox {
 public:
  /// `secrets` are the paths of the database, the config, the submissions and the transcripts; they
  /// need not exist yet. In strict mode, throws Failure if the kernel lacks anything.
  Sandbox(SandboxMode mode, bool freeze, const std::vector<std::string>& secrets,
          Kernel kernel = this_kernel());

  /// Short names of what is in force, to be stored with a tournament.
  std::vector<std::string> protections() const;
  /// What the kernel lacks, and what bots can therefore do.
  std::vector<std::string> warnings() const;

  /// Throws InputError, with no place, if the program's files or grants would expose a secret. A
  /// program whose `dir` is directly in a secret folder is a submission: it may read that `dir`,
  /// but its command can add nothing from outside. For a submission, throws Failure if the kernel
  /// lacks anything, unless the sandbox is off.
  Launch admit(const LocatedProgram& located, const Limits& limits) const;
  /// Like admit(), for a build command, which may also write in its `dir`.
  Launch admit_build(const LocatedProgram& located, const Limits& limits) const;

 private:
  std::vector<std::string> readable_by(const LocatedProgram& located) const;
  std::string checked(const std::string& path, const std::string& role) const;

  bool confining_;
  bool freeze_;
  Kernel kernel_;
  Secrets secrets_;
  std::string scratch_parent_;
  std::vector<std::string> system_files_;
  Secrets own_programs_;                           ///< congkak and the bundled bots.
  std::vector<std::string> entries_system_files_;  ///< Without those, for a submission.
  std::vector<std::string> filters_;
};

/// Where the scratch folders of bots and builds are made: $TMPDIR, or /tmp.
std::string temporary_folder();

}  // namespace congkak::arena
