#include "arena/processes/warden/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <cstdint>

#include "arena/common/descriptor.hpp"
#include "arena/processes/warden/require.hpp"

namespace congkak::warden {
namespace {

using Rights = std::uint64_t;

// Debian 12's header ends at ABI 2.
constexpr Rights kAllOfAbi1 = (1U << 13) - 1;
constexpr Rights kRefer = 1U << 13;
constexpr Rights kTruncate = 1U << 14;
constexpr Rights kScopeAbstractSockets = 1U << 0;
constexpr Rights kScopeSignals = 1U << 1;
struct RulesetAttributes {
  Rights files = 0;
  Rights network = 0;
  Rights scopes = 0;
};

constexpr Rights kRun = LANDLOCK_ACCESS_FS_EXECUTE;
constexpr Rights kRead = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Rights kWrite = LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr Rights kArrange = LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                            LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                            LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_SYM | kRefer;
constexpr Rights kOfOneFile = kRun | LANDLOCK_ACCESS_FS_READ_FILE | kWrite;

class Ruleset {
 public:
  explicit Ruleset(int abi)
      : handled_(kAllOfAbi1 | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0)) {
    const RulesetAttributes attributes{
        .files = handled_, .scopes = abi >= 6 ? kScopeAbstractSockets | kScopeSignals : 0};
    const long fd = ::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
    require(fd >= 0, "cannot make a bot's Landlock rules");
    fd_ = arena::Descriptor(static_cast<int>(fd));
  }

  /// A path that is gone, or that has become a link since it was checked, grants nothing.
  void allow(const std::string& path, Rights rights) const {
    const arena::Descriptor place(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
    if (!place && (errno == ENOENT || errno == ENOTDIR || errno == EACCES)) return;
    struct stat status{};
    require(place && ::fstat(place.get(), &status) == 0, "cannot open " + path + " for a bot");
    if (!S_ISDIR(status.st_mode)) rights &= kOfOneFile;
    const landlock_path_beneath_attr rule{.allowed_access = rights & handled_,
                                          .parent_fd = place.get()};
    require(::syscall(SYS_landlock_add_rule, fd_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
            "cannot grant " + path + " to a bot");
  }

  void enforce() const {
    require(::syscall(SYS_landlock_restrict_self, fd_.get(), 0) == 0, "cannot confine a bot");
  }

 private:
  Rights handled_;
  arena::Descriptor fd_;
};

}  // namespace

void restrict_files(const arena::Confinement& confinement, const std::string& scratch) {
  const Ruleset rules(confinement.landlock_abi);
  for (const std::string& path : confinement.readable) rules.allow(path, kRead | kRun);
  rules.allow("/proc/" + std::to_string(::getpid()), kRead);
  for (const char* sink : {"/dev/null", "/dev/zero", "/dev/full"})
    rules.allow(sink, kRead | kWrite);
  // A bot runs nothing from its scratch folder: a process started from a file that it may not read
  // is closed to the warden too.
  const bool building = !confinement.build_folder.empty();
  const Rights own = kRead | kWrite | kArrange | (building ? kRun : 0);
  rules.allow(scratch, own);
  if (building) rules.allow(confinement.build_folder, own);
  rules.enforce();
}

}  // namespace congkak::warden
