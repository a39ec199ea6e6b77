#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace congkak::arena {

struct ErrorPlace {
  std::string file;
  int line = 0;
  std::string message;
};

/// The places that errors name in the output of a compiler or of a bot that crashed, the likeliest
/// cause first. It knows the forms of GCC, Clang, CMake, javac, rustc, Python, Java, Node and Rust.
///
/// Warnings are left out. So are absolute paths, which are taken for a library's files: pass the
/// output through without_folders() first.
std::vector<ErrorPlace> error_places(std::string_view output);

}  // namespace congkak::arena
