#include "tests/support/places.hpp"

#include <cstdlib>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"

namespace congkak::test {

namespace fs = std::filesystem;

std::string source_file(std::string_view relative) { return fs::path(SOURCE_FOLDER) / relative; }

std::string build_folder() { return arena::program_folder().parent_path().parent_path(); }

std::string cmake_program() { return CMAKE_PROGRAM; }

std::string same_compiler() { return "-DCMAKE_CXX_COMPILER=" COMPILER; }

std::string product_program(std::string_view name) {
  return fs::path(build_folder()) / "bin" / name;
}

std::string test_program(std::string_view name) { return arena::program_folder() / name; }

std::string contents(const std::string& path) { return arena::read_file(path, 1U << 30); }

bool exists(const std::string& path) { return fs::exists(path); }

TempFolder::TempFolder() : path_(fs::canonical(fs::temp_directory_path()) / "congkak-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw arena::Failure(arena::with_errno(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempFolder::operator/(std::string_view relative) const {
  return fs::path(path_) / relative;
}

std::string TempFolder::write(std::string_view relative, std::string_view content) const {
  arena::write_file(*this / relative, content);
  return *this / relative;
}

std::string TempFolder::write_executable(std::string_view relative,
                                         std::string_view content) const {
  std::string path = write(relative, content);
  fs::permissions(path, fs::perms{0755});
  return path;
}

}  // namespace congkak::test
