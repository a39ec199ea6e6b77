#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>
#include <memory>

#include "arena/common/errors.hpp"
#include "arena/contest/sources.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// libarchive gives names in the thread's locale, and none at all if they do not fit it.
class Utf8Locale {
 public:
  Utf8Locale()
      : ours_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(::uselocale(ours_)) {}
  ~Utf8Locale() {
    ::uselocale(before_);
    if (ours_ != nullptr) ::freelocale(ours_);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t ours_;
  locale_t before_;
};

[[noreturn]] void refuse_damaged(archive* reader) {
  const char* cause = archive_error_string(reader);
  throw InputError("the archive cannot be unpacked (" +
                   std::string(trim(cause != nullptr ? cause : "it is damaged")) +
                   "); make it again as an ordinary zip");
}

/// Sizes are counted as they come out, since an archive may lie about them.
std::string unpacked_content(archive* reader, Bundle& bundle) {
  std::string content;
  std::array<char, 65536> chunk{};
  while (const auto count = archive_read_data(reader, chunk.data(), chunk.size())) {
    if (count < 0) refuse_damaged(reader);
    bundle.reserve(count);
    content.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return content;
}

void unpack_member(archive* reader, archive_entry* member, Bundle& bundle) {
  const char* name = archive_entry_pathname(member);
  if (name == nullptr) refuse_damaged(reader);
  const std::string given = name;
  const std::string path = path_in_upload(given);
  if (archive_entry_is_encrypted(member) != 0) {
    throw InputError("the archive has a password; make it again without one");
  }
  std::string content = unpacked_content(reader, bundle);
  const auto type = archive_entry_filetype(member);
  if (const char* twin = archive_entry_hardlink(member)) {
    const auto first = bundle.files().find(path_in_upload(twin));
    if (first == bundle.files().end()) {
      throw InputError("the link " + in_quotes(path) + " leads outside the entry");
    }
    bundle.reserve(std::ssize(first->second.content));
    bundle.add(path, first->second);
  } else if (type == AE_IFLNK) {
    const char* target = archive_entry_symlink(member);
    bundle.add(path, {target != nullptr ? target : "", true});
  } else if (type == AE_IFREG && !given.ends_with('\\')) {
    bundle.add(path, {std::move(content)});
  } else if (type != AE_IFREG && type != AE_IFDIR) {
    throw InputError(in_quotes(path) + " is not a file, a folder or a link");
  }
}

}  // namespace

Bundle read_archive(const std::string& path, BundleLimits limits) {
  const Utf8Locale locale;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(reader.get());
  archive_read_support_format_tar(reader.get());
  archive_read_support_filter_gzip(reader.get());
  if (archive_read_open_filename(reader.get(), path.c_str(), 65536) != ARCHIVE_OK) {
    refuse_damaged(reader.get());
  }
  Bundle bundle(limits);
  archive_entry* member = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader.get(), &member)) != ARCHIVE_EOF;) {
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse_damaged(reader.get());
    // Every header counts toward the size limit, which bounds folders and ignored files too.
    constexpr std::int64_t kBytesPerHeader = 512;
    bundle.reserve(kBytesPerHeader);
    unpack_member(reader.get(), member, bundle);
  }
  return bundle;
}

}  // namespace congkak::arena
