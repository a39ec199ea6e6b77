#pragma once

#include <string>
#include <string_view>

namespace congkak::test {

/// A file of the checkout, such as "tests/vectors/perft.tsv".
std::string source_file(std::string_view relative);
/// An executable of the product, such as "congkak".
std::string product_program(std::string_view name);
/// An executable that only tests use.
std::string test_program(std::string_view name);

std::string build_folder();
std::string cmake_program();

/// The option with which CMake takes this build's compiler, whose sanitizers no other can link.
std::string same_compiler();

std::string contents(const std::string& path);
bool exists(const std::string& path);

/// A new folder that is removed with this object.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view relative) const;
  /// Both return the file's path.
  std::string write(std::string_view relative, std::string_view content) const;
  std::string write_executable(std::string_view relative, std::string_view content) const;

 private:
  std::string path_;
};

}  // namespace congkak::test
