#include "arena/contest/intake/java.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/contest/intake/sources.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

struct JavaFile {
  std::string public_class;
  std::vector<std::string> mains;
};

JavaFile outline_of(std::string_view source) {
  const auto tokens = source_tokens(source);
  JavaFile file;
  std::string package, current;
  bool is_public = false;
  int depth = 0;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    depth += (token == "{") - (token == "}");
    if (depth == 1 && token == "void" && tokens[at + 1] == "main" && tokens[at + 2] == "(")
      file.mains.push_back(package + current);
    if (depth != 0) continue;
    if (token == "package") {
      while (++at < tokens.size() && tokens[at] != ";") package += tokens[at];
      package += '.';
    }
    is_public = is_public || token == "public";
    if (token == "class" || token == "interface" || token == "enum" || token == "record") {
      current = tokens[at + 1];
      if (std::exchange(is_public, false)) file.public_class = current;
    }
  }
  return file;
}

/// Whether a build file tells javac of another encoding.
bool names_an_encoding(const Bundle& bundle) {
  return std::ranges::any_of(bundle.files(), [](const auto& entry) {
    const std::string& text = entry.second.content;
    const auto flag = text.find("-encoding ");
    return flag != std::string::npos && lowercase(text.substr(flag + 10, 3)) != "utf";
  });
}

}  // namespace

std::vector<std::string_view> source_tokens(std::string_view source) {
  const auto is_letter = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '$' || letter >= 0x80;
  };
  const auto skip_past = [&](std::string_view end, std::size_t from) {
    source.remove_prefix(
        std::min(source.size(), std::min(source.find(end, from), source.size()) + end.size()));
  };
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    if (source.starts_with("//")) {
      skip_past("\n", 2);
    } else if (source.starts_with("/*")) {
      skip_past("*/", 2);
    } else if (source.starts_with(R"(""")")) {
      skip_past(R"(""")", 3);
    } else if (source[0] == '"' || source[0] == '\'') {
      std::size_t end = 1;
      while (end < source.size() && source[end] != source[0] && source[end] != '\n')
        end += source[end] == '\\' ? 2 : 1;
      source.remove_prefix(std::min(end + 1, source.size()));
    } else {
      const auto length =
          static_cast<std::size_t>(std::ranges::find_if_not(source, is_letter) - source.begin());
      const std::string_view token = source.substr(0, std::max<std::size_t>(length, 1));
      if (static_cast<unsigned char>(token[0]) > ' ') tokens.push_back(token);
      source.remove_prefix(token.size());
    }
  }
  return tokens;
}

std::vector<std::string> main_classes(std::string_view source) {
  std::vector<std::string> mains = outline_of(source).mains;
  mains.erase(std::unique(mains.begin(), mains.end()), mains.end());
  return mains;
}

void mend_java_files(Bundle& bundle, bool rename) {
  std::vector<std::string> paths;
  for (const auto& [path, file] : bundle.files()) {
    if (!file.is_link && !ending_among(path, {".java"}).empty()) paths.push_back(path);
  }
  const bool keeps_encoding = !paths.empty() && names_an_encoding(bundle);
  for (const std::string& path : paths) {
    std::string text = bundle.files().at(path).content;
    if (!keeps_encoding) {
      text = decode_text(text);
      bundle.add(path, {text});
    }
    if (!rename) continue;
    const std::string name = outline_of(text).public_class;
    bundle.rename(path, fs::path(path).replace_filename(
                            (name.empty() ? fs::path(path).stem().string() : name) + ".java"));
  }
}

}  // namespace congkak::arena
