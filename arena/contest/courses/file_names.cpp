#include "arena/contest/courses/file_names.hpp"

#include <regex>

#include <fmt/format.h>

namespace congkak::arena {

std::optional<CourseName> parse_course_name(const std::string& name) {
  static const std::regex moodle(
      R"((.+?)(?:_(\d+))?_+assignsubmission_(?:file|onlinetext)(?:_(.*))?)");
  static const std::regex brightspace(
      R"((\d+)-\d+ ?- (.+?) ?- ([^-]*\d{4}[^-]* \d{3,4}(?: [AaPp]\.?[Mm]\.?)?)(?: ?- (.+))?)");
  // The word before the time is "attempt" in the course's language. The first time counts, because
  // the student chose what follows it.
  static const std::regex blackboard(
      R"(.+?_([^_]+)_[^_\d]+_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))");
  static const std::regex canvas(
      R"((.+?)(_LATE|_late)?_(\d{2,})_(?:(\d{4,})_(.+)|((?:text|link)\.html)))");
  // With anonymous grading, five random letters and digits stand for the student.
  static const std::regex anonymous_canvas(
      R"((LATE_)?(anon_(?!\d{5})[A-Za-z0-9]{5})_(?:(\d+)_(.+)|((?:text|link)\.html)))");
  // Padded, so that the numbers sort as text.
  const auto sortable = [](const std::string& number) { return fmt::format("{:0>20}", number); };
  std::smatch parts;
  if (std::regex_match(name, parts, brightspace))
    return CourseName{"brightspace", parts[2], parts[1], parts[4], parts[3]};
  if (std::regex_match(name, parts, anonymous_canvas)) {
    return CourseName{"canvas",           parts[2],        parts[2], parts.str(4) + parts.str(5),
                      sortable(parts[3]), parts[1].matched};
  }
  if (std::regex_match(name, parts, moodle))
    return CourseName{"moodle", parts[1], parts[2], parts[3]};
  if (std::regex_match(name, parts, blackboard)) {
    return CourseName{
        "blackboard", parts[1], parts[1], parts[6],
        fmt::format("{} {}:{}:{}", parts.str(2), parts.str(3), parts.str(4), parts.str(5))};
  }
  if (!std::regex_match(name, parts, canvas)) return std::nullopt;
  return CourseName{"canvas",           parts[1],        parts[3], parts.str(5) + parts.str(6),
                    sortable(parts[4]), parts[2].matched};
}

std::vector<std::string> names_before_canvas(const std::string& file) {
  static const std::regex count(R"((.+)-\d\d?((?:\.\w+){0,2}))");
  std::vector names{file};
  for (std::smatch parts; std::regex_match(names.back(), parts, count);)
    names.push_back(parts.str(1) + parts.str(2));
  return names;
}

}  // namespace congkak::arena
