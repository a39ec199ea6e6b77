#include "arena/common/files.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <array>
#include <cerrno>

#include <fmt/format.h>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/write_all.hpp"

namespace congkak::arena {

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const std::string cannot = "cannot read " + path.string();
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw InputError(with_errno(cannot));
  std::string content;
  std::array<char, 65536> chunk{};
  while (true) {
    const auto count = ::read(file.get(), chunk.data(), chunk.size());
    if (count == 0) return content;
    if (count < 0 && errno != EINTR) throw InputError(with_errno(cannot));
    if (count > 0) content.append(chunk.data(), static_cast<std::size_t>(count));
    if (content.size() > most_bytes) {
      throw InputError(
          fmt::format("{}: it is above the limit of {} KiB", cannot, most_bytes / 1024));
    }
  }
}

void write_file(const fs::path& path, std::string_view content) {
  std::error_code reported_by_open;
  fs::create_directories(path.parent_path(), reported_by_open);
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw Failure(with_errno("cannot write " + path.string()));
  write_all(file.get(), content, path);
}

std::size_t raise_file_limit() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    if (::setrlimit(RLIMIT_NOFILE, &limit) == 0) return limit.rlim_cur;
  }
  throw Failure(with_errno("cannot raise the limit on open files"));
}

fs::path program_folder() {
  static const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
  return folder;
}

}  // namespace congkak::arena
