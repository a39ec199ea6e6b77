#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <string>
#include <vector>

namespace congkak::test {

struct Packed {
  std::string path;
  std::string content;  ///< Or a link's target.
  unsigned type = AE_IFREG;
};

/// Writes a zip, or a tar.gz if the name says so, with whatever paths are given and no run bits.
inline std::string make_archive(const std::string& path, const std::vector<Packed>& members) {
  archive* writer = archive_write_new();
  if (path.ends_with(".tar.gz")) {
    archive_write_set_format_gnutar(writer);
    archive_write_add_filter_gzip(writer);
  } else {
    archive_write_set_format_zip(writer);
  }
  archive_write_open_filename(writer, path.c_str());
  for (const Packed& member : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, member.path.c_str());
    archive_entry_set_mode(entry, member.type | 0644);
    if (member.type == AE_IFLNK) archive_entry_set_symlink(entry, member.content.c_str());
    if (member.type == AE_IFREG) archive_entry_set_size(entry, std::ssize(member.content));
    archive_write_header(writer, entry);
    if (member.type == AE_IFREG)
      archive_write_data(writer, member.content.data(), member.content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return path;
}

}  // namespace congkak::test
