#pragma once

#include <optional>
#include <string>
#include <vector>

namespace congkak::arena {

/// What a course site's name for a file or folder of its download says.
struct CourseName {
  std::string site;     ///< `moodle`, `canvas`, `blackboard` or `brightspace`.
  std::string student;  ///< Their name or their group's, as far as the site gives it.
  std::string id;       ///< The site's own for them; it may be empty on Moodle.
  std::string file;     ///< Its own name; empty for a site's folder and Blackboard's receipt.
  /// Canvas's number for the file, Blackboard's time as `2027-03-01 10:52:33`, or Brightspace's
  /// time as it was written.
  std::string upload;
  bool is_late = false;

  /// The same for all of a student's files, in any download of one assignment.
  std::string site_id() const { return site + " " + (id.empty() ? student : id); }
};

std::optional<CourseName> parse_course_name(const std::string& name);

/// What a file may have been called. Canvas adds a count to a name that the student has used
/// before, so `layer-2-1.txt` gives itself, `layer-2.txt` and `layer.txt`.
std::vector<std::string> names_before_canvas(const std::string& file);

}  // namespace congkak::arena
