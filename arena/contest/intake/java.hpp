#pragma once

#include <string>
#include <vector>

#include "arena/contest/intake/bundle.hpp"

namespace congkak::arena {

/// Makes the entry's Java files such as javac takes them: UTF-8 without a byte-order mark and, with
/// `rename`, each named after its public class.
void mend_java_files(Bundle& bundle, bool rename);

/// The full name of each class of this source that has a `main`.
std::vector<std::string> main_classes(std::string_view source);

/// The names, numbers and single marks of a source like Java's, C's or Rust's, without its comments
/// and quoted text.
std::vector<std::string_view> source_tokens(std::string_view source);

}  // namespace congkak::arena
