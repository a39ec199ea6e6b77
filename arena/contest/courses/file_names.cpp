#include "arena/contest/courses/file_names.hpp"

#include <regex>

#include <fmt/format.h>

namespace congkak::arena {

std::optional<CourseName> parse_course_name(const std::string& name) {
  static const std::regex moodle(
      R"((.+?)(?:_(\d+))?_+assignsubmission_(?:file|onlinetext)(?:_(.*))?)");
  // The word before the time is "attempt" in the course's language.
  static const std::regex blackboard(
      R"(.+_([^_]+)_[^_\d]+_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))");
  static const std::regex canvas(
      R"((.+?)(_LATE|_late)?_(\d{2,})_(?:(\d{4,})_(.+)|((?:text|link)\.html)))");
  std::smatch parts;
  if (std::regex_match(name, parts, moodle))
    return CourseName{"moodle", parts[1], parts[2], parts[3]};
  if (std::regex_match(name, parts, blackboard)) {
    return CourseName{
        "blackboard", parts[1], parts[1], parts[6],
        fmt::format("{} {}:{}:{}", parts.str(2), parts.str(3), parts.str(4), parts.str(5))};
  }
  if (!std::regex_match(name, parts, canvas)) return std::nullopt;
  // Padded, so that the numbers sort as text.
  return CourseName{"canvas",
                    parts[1],
                    parts[3],
                    parts.str(5) + parts.str(6),
                    fmt::format("{:0>20}", parts.str(4)),
                    parts[2].matched};
}

std::string without_canvas_count(const std::string& file) {
  static const std::regex count(R"((.+?)(?:-\d\d?)+((?:\.\w+){0,2}))");
  std::smatch parts;
  return std::regex_match(file, parts, count) ? parts.str(1) + parts.str(2) : file;
}

}  // namespace congkak::arena
