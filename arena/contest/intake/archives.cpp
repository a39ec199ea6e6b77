#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>
#include <ctime>
#include <memory>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/intake/sources.hpp"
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

using ArchiveReader = std::unique_ptr<archive, int (*)(archive*)>;

ArchiveReader open_archive(std::string_view bytes, const char* options) {
  ArchiveReader reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(reader.get());
  archive_read_support_format_tar(reader.get());
  archive_read_support_filter_gzip(reader.get());
  archive_read_set_options(reader.get(), options);
  if (archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
    refuse_damaged(reader.get());
  return reader;
}

/// Windows writes names in its own code page. macOS and Linux write UTF-8, but often without saying
/// so.
bool has_windows_names(std::string_view bytes) {
  if (!bytes.starts_with("PK")) return false;
  const ArchiveReader reader = open_archive(bytes, "");
  for (archive_entry* member = nullptr;
       archive_read_next_header(reader.get(), &member) == ARCHIVE_OK;) {
    const char* name = archive_entry_pathname(member);
    if (name != nullptr && !is_utf8(name)) return true;
  }
  return false;
}

}  // namespace

std::string zip_of(const Bundle& bundle) {
  const Utf8Locale locale;
  std::string zip;
  const auto append = [](archive*, void* to, const void* bytes, std::size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format_zip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  archive_write_open(writer.get(), &zip, nullptr, append, nullptr);
  for (const auto& [path, file] : bundle.files()) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> member(archive_entry_new(),
                                                                          archive_entry_free);
    archive_entry_set_pathname(member.get(), path.c_str());
    archive_entry_set_mtime(member.get(), std::time(nullptr), 0);
    archive_entry_set_mode(
        member.get(),
        file.is_link ? AE_IFLNK | 0777 : AE_IFREG | (file.content.starts_with("#!") ? 0755 : 0644));
    file.is_link ? archive_entry_set_symlink(member.get(), file.content.c_str())
                 : archive_entry_set_size(member.get(), std::ssize(file.content));
    archive_write_header(writer.get(), member.get());
    if (!file.is_link) archive_write_data(writer.get(), file.content.data(), file.content.size());
  }
  if (archive_write_close(writer.get()) != ARCHIVE_OK) throw Failure("cannot make a zip");
  return zip;
}

Bundle read_archive(std::string_view bytes, BundleLimits limits) {
  const Utf8Locale locale;
  const ArchiveReader reader =
      open_archive(bytes, has_windows_names(bytes) ? "zip:hdrcharset=CP437" : "");
  Bundle bundle(limits);
  archive_entry* member = nullptr;
  // Folders and clutter are not files of the entry, but must be bounded too.
  constexpr std::int64_t kMembersPerFile = 40;
  std::int64_t members = 0;
  for (int status = 0; (status = archive_read_next_header(reader.get(), &member)) != ARCHIVE_EOF;) {
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse_damaged(reader.get());
    if (++members > kMembersPerFile * limits.files)
      throw InputError("it is above the limit of " + counted(limits.files, "file"));
    unpack_member(reader.get(), member, bundle);
  }
  return bundle;
}

}  // namespace congkak::arena
