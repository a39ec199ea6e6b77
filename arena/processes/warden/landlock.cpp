#include "arena/processes/warden/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <array>
#include <cstdint>

#include "arena/common/descriptor.hpp"
#include "arena/processes/tree.hpp"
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

/// What runtimes read about their own process. Other files there tell of the whole machine: `net`
/// has the address of everyone who is connected to it.
constexpr std::array kOwnProcFiles{"auxv",  "cmdline", "environ", "limits", "maps",
                                   "smaps", "stat",    "statm",   "status"};

/// The warden has the bot's limit on descriptors, and needs some for its own work.
bool leaves_enough_descriptors(int fd) {
  static const long most = ::sysconf(_SC_OPEN_MAX);
  return fd + 64 < most;
}

/// Cutting a secret out of /usr/bin leaves a rule for each of thousands of files. They need not be
/// held, since the system's own disk keeps its inodes.
bool is_system_file(const struct stat& status) {
  static const dev_t system_disk = [] {
    struct stat usr{};
    return ::stat("/usr/bin/env", &usr) == 0 ? usr.st_dev : 0;
  }();
  return S_ISREG(status.st_mode) && status.st_dev == system_disk;
}

}  // namespace

FileRules::FileRules(const arena::Confinement& confinement, const std::string& scratch) {
  const int abi = confinement.landlock_abi;
  handled_ = kAllOfAbi1 | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0);
  const RulesetAttributes attributes{
      .files = handled_, .scopes = abi >= 6 ? kScopeAbstractSockets | kScopeSignals : 0};
  ruleset_ = arena::Descriptor(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
  require(static_cast<bool>(ruleset_), "cannot make a bot's Landlock rules");

  // A bot runs nothing from its scratch folder: the warden cannot measure a process that was
  // started from an unreadable file.
  const bool building = !confinement.build_folder.empty();
  const Rights own = kRead | kWrite | kArrange | (building ? kRun : 0);
  allow(scratch, own);
  if (building) allow(confinement.build_folder, own);
  for (const char* sink : {"/dev/null", "/dev/zero", "/dev/full"}) allow(sink, kRead | kWrite);
  // The bot's own files are last in the list, and must be among those that are held.
  for (auto path = confinement.readable.rbegin(); path != confinement.readable.rend(); ++path)
    allow(*path, kRead | kRun);
}

/// A path that is gone, or that has become a link since it was checked, grants nothing.
void FileRules::allow(const std::string& path, Rights rights) {
  arena::Descriptor place(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  if (!place && (errno == ENOENT || errno == ENOTDIR || errno == EACCES)) return;
  struct stat status{};
  require(place && ::fstat(place.get(), &status) == 0, "cannot open " + path + " for a bot");
  if (!S_ISDIR(status.st_mode)) rights &= kOfOneFile;
  const landlock_path_beneath_attr rule{.allowed_access = rights & handled_,
                                        .parent_fd = place.get()};
  require(
      ::syscall(SYS_landlock_add_rule, ruleset_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
      "cannot grant " + path + " to a bot");
  if (!is_system_file(status) && leaves_enough_descriptors(place.get()))
    held_.push_back(std::move(place));
}

void FileRules::hold_proc_files(int bot) {
  // The folder is held through its files.
  for (const char* name : kOwnProcFiles)
    held_.emplace_back(::open(arena::proc_path(bot, name).c_str(), O_PATH | O_CLOEXEC));
}

void FileRules::enforce() {
  allow(arena::proc_path(::getpid(), ""), LANDLOCK_ACCESS_FS_READ_DIR);
  for (const char* name : kOwnProcFiles) allow(arena::proc_path(::getpid(), name), kRead);
  require(::syscall(SYS_landlock_restrict_self, ruleset_.get(), 0) == 0, "cannot confine a bot");
}

}  // namespace congkak::warden
