#include "arena/web/http/body_file.hpp"

#include <fcntl.h>

#include <cstdlib>

#include "arena/common/write_all.hpp"

namespace congkak::arena {

BodyFile::BodyFile(const std::string& folder)
    : path_(folder + "/congkak-body-XXXXXX"), file_(::mkostemp(path_.data(), O_CLOEXEC)) {
  if (!file_) throw Failure(with_errno("cannot write in " + folder));
}

BodyFile::~BodyFile() { ::unlink(path_.c_str()); }

void BodyFile::append(std::string_view bytes) { write_all(file_.get(), bytes, path_); }

}  // namespace congkak::arena
