#pragma once

#include <optional>
#include <string>

namespace congkak::arena {

/// What a course site's name for a file or folder of its download says.
struct CourseName {
  std::string site;     ///< `moodle`, `canvas` or `blackboard`.
  std::string student;  ///< Their name, as far as the site gives it.
  std::string id;       ///< The site's own for them; it may be empty on Moodle.
  std::string file;     ///< Its own name; empty for Moodle's folder and Blackboard's receipt.
  std::string
      upload;  ///< Canvas's number for the file, or Blackboard's time as `2027-03-01 10:52:33`.
  bool is_late = false;

  /// The same for all of a student's files, in any download.
  std::string site_id() const { return site + " " + (id.empty() ? student : id); }
};

std::optional<CourseName> parse_course_name(const std::string& name);

/// `bot.py` for `bot-1.py`, as Canvas calls a file whose name the student has used before.
std::string without_canvas_count(const std::string& file);

}  // namespace congkak::arena
