#include "arena/contest/courses/download.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <regex>
#include <set>

#include "arena/common/moment.hpp"
#include "arena/common/place.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/courses/file_names.hpp"
#include "arena/contest/courses/site_times.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/processes/program/paths.hpp"

namespace congkak::arena {

namespace {

constexpr BundleLimits kLargestDownload{.mebibytes = 2048, .files = 200'000};

/// A file or folder at the top of a download.
struct Item {
  std::string name;
  std::string source;
  bool is_folder = false;
  bool is_link = false;
  /// A file comes as it is, under `name`.
  std::function<Bundle(BundleLimits)> read;
  CourseName parsed;
  std::string zone;  ///< What Blackboard's receipt calls the zone of its time, such as `MYT`.
  std::optional<std::int64_t> sent;
};

void add_files(Bundle& bundle, const std::string& path, const Bundle::File& file) {
  bundle.reserve(std::ssize(file.content));
  bundle.add(path, file);
}

std::vector<Item> items_in_folder(const std::string& folder,
                                  const std::vector<std::string>& arena_files) {
  std::error_code error;
  std::vector<Item> items;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const std::string path = fs::absolute(entry.path());
    const std::string real = real_path(path);
    const auto is_inside = [&](const std::string& ours) { return is_within(ours, real); };
    if (!entry.is_symlink() &&
        (is_arena_file(real, arena_files) || std::ranges::any_of(arena_files, is_inside)))
      continue;
    const bool is_folder = !entry.is_symlink() && entry.is_directory();
    items.push_back({composed(entry.path().filename().string()), path, is_folder,
                     entry.is_symlink(), [=](BundleLimits limits) {
                       return is_folder ? read_source(path, limits, arena_files)
                                        : read_lone_file(path, limits);
                     }});
  }
  if (error) throw InputError("cannot read the folder " + folder + ": " + error.message());
  return items;
}

std::vector<Item> items_in_archive(const std::string& path) {
  const auto whole =
      std::make_shared<Bundle>(at_place(path, [&] { return read_source(path, kLargestDownload); }));
  // Someone has zipped the unpacked download again.
  if (const std::string top = whole->top_folder(); !top.empty() && !parse_course_name(top))
    whole->lift(top);
  std::map<std::string, Item> items;
  for (const auto& [member, file] : whole->files()) {
    const std::string name = member.substr(0, member.find('/'));
    const auto read = [whole, name](BundleLimits limits) {
      Bundle bundle(limits);
      if (whole->files().contains(name)) add_files(bundle, name, whole->files().at(name));
      for (auto below = whole->files().lower_bound(name + "/");
           below != whole->files().end() && below->first.starts_with(name + "/"); ++below)
        add_files(bundle, below->first.substr(name.size() + 1), below->second);
      return bundle;
    };
    items.try_emplace(name, Item{name, fs::absolute(path) / name, name != member,
                                 name == member && file.is_link, read});
  }
  std::vector<Item> all;
  all.reserve(items.size());
  for (auto& [name, item] : items) all.push_back(std::move(item));
  return all;
}

/// The third line of a receipt is like `Date Submitted: Monday, March 1, 2027 11:30:00 PM MYT`, in
/// the course's language.
std::string zone_in_receipt(const std::vector<std::string_view>& lines) {
  static const std::regex zone(R"([A-Z]{3,5}|(?:GMT|UTC)?[-+]\d\d?(?::?\d\d)?)");
  if (lines.size() < 3) return "";
  const std::string word(split(lines[2], " ").back().substr(0, 20));
  return std::regex_match(word, zone) ? word : "";
}

/// Blackboard's receipt gives the student's name and id, the zone, and the names of files that it
/// has mangled.
void read_receipt(const Item& receipt, std::vector<Item>& items,
                  std::map<std::string, std::string>& full_names) try {
  const Bundle bundle = receipt.read({.mebibytes = 1});
  const std::string text = decode_text(bundle.files().begin()->second.content);
  const std::string start = receipt.name.substr(0, receipt.name.size() - 4);
  const auto lines = split(text, "\n");
  const std::string_view first = lines.front();
  const std::size_t colon = first.find(": "), bracket = first.rfind(" (");
  std::string id = receipt.parsed.id;
  if (colon < bracket && bracket != std::string_view::npos && first.ends_with(')')) {
    const std::string named(first.substr(bracket + 2, first.size() - bracket - 3));
    // An id may itself hold an underscore.
    if (named.ends_with(id) && start.find("_" + named + "_") != std::string::npos) id = named;
    full_names[id] = first.substr(colon + 2, bracket - colon - 2);
  }
  for (Item& item : items) {
    if (!item.name.starts_with(start)) continue;
    item.parsed.id = item.parsed.student = id;
    item.zone = zone_in_receipt(lines);
    const auto listed_as = std::ranges::find(lines, "Filename: " + item.name);
    constexpr std::string_view kOriginal = "Original filename: ";
    if (listed_as != lines.begin() && listed_as != lines.end() &&
        listed_as[-1].starts_with(kOriginal) && !item.parsed.file.empty())
      item.parsed.file = listed_as[-1].substr(kOriginal.size());
  }
} catch (const InputError&) {
  return;  // The names of the files say enough.
}

/// Sets the item's time, if its name has one. Returns a Student::doubt.
std::string read_time_of(Item& item, const Zone& zone) {
  const std::string& time = item.parsed.upload;
  if (item.parsed.site == "brightspace") {
    item.sent = read_site_time(time, zone);
    if (item.sent) return "";
    return "the download's time, such as " + in_quotes(time) +
           ", cannot be read; set Brightspace to English, and download it again";
  }
  if (item.parsed.site != "blackboard") return "";
  if (!item.zone.empty()) item.sent = time_in_named_zone(time, item.zone, zone);
  if (item.sent) return "";
  // Nobody can mend a time in a download, so the student gets the benefit of any doubt.
  item.sent = parse_moment(time, zone, RepeatedTime::take_earlier).unix_time;
  if (item.zone.empty()) return "";
  return "Blackboard's zone " + item.zone + " is unknown, and is taken to be " + zone.name() +
         "; if it is not, set 'zone:' in the contest's file, and submit again";
}

bool is_source_code(const std::string& file) {
  static const std::set<std::string> endings{".py",  ".js", ".mjs", ".cjs", ".java", ".c",
                                             ".cpp", ".cc", ".rs",  ".sh",  ".yaml", ".jar"};
  return endings.contains(lowercase(fs::path(file).extension().string()));
}

/// Whether a student's files come from several of Canvas's downloads. Its own zip has only their
/// latest submission, in which `part-1.c` and `part-2.c` belong together. In a folder, `bot-2.py`
/// more likely replaces `bot-1.py`.
bool has_canvas_resubmission(const std::vector<Item>& items, bool is_zipped) {
  std::set<std::string> seen;
  for (const Item& item : items) {
    const std::string& file = item.parsed.file;
    const std::string plain = names_before_canvas(file).back();
    if (is_source_code(file) && (seen.contains(plain) || seen.contains(file))) return true;
    seen.insert(is_zipped ? file : plain);
  }
  return false;
}

/// One student's files, in the groups that were handed in together.
std::vector<std::vector<Item>> attempts_among(std::vector<Item> items, bool is_zipped) {
  std::ranges::stable_sort(items, {}, [](const Item& item) {
    return std::tuple(item.parsed.is_late, item.sent, item.parsed.upload);
  });
  const bool is_resubmitted = has_canvas_resubmission(items, is_zipped);
  std::vector<std::vector<Item>> attempts;
  for (Item& item : items) {
    const auto is_earlier = [&now = item.parsed, is_resubmitted](const Item& other) {
      const CourseName& then = other.parsed;
      if (now.site != "canvas") return now.upload != then.upload;
      return now.is_late != then.is_late || now.file == then.file ||
             (is_archive(now.file) && is_archive(then.file)) ||
             (is_resubmitted &&
              names_before_canvas(now.file).back() == names_before_canvas(then.file).back());
    };
    if (attempts.empty() || std::ranges::any_of(attempts.back(), is_earlier))
      attempts.emplace_back();
    attempts.back().push_back(std::move(item));
  }
  return attempts;
}

/// Of the names that a file may have had before Canvas added a count, the one that the entry's code
/// uses; or else the shortest that could be no other file's.
std::string name_before_canvas(const std::string& file, const std::vector<Item>& items,
                               const Bundle& bundle) {
  const auto is_mentioned = [&](const std::string& text) {
    return std::ranges::any_of(bundle.files(), [&](const auto& entry) {
      return entry.second.content.find(text) != std::string::npos;
    });
  };
  std::vector<std::string> names = names_before_canvas(file);
  // Code may build a data file's name, as in f"layer-{n}.txt".
  if (names.size() > 1 && !is_source_code(file) && !is_mentioned(names.back()) &&
      is_mentioned(fs::path(names.back()).stem().string() + "-"))
    names.pop_back();
  const auto is_shared = [&](const std::string& name) {
    return std::ranges::any_of(items, [&](const Item& other) {
      return other.parsed.file != file &&
             std::ranges::count(names_before_canvas(other.parsed.file), name) > 0;
    });
  };
  std::erase_if(names, is_shared);
  if (names.size() < 2) return file;
  const auto used = std::ranges::find_if(names, is_mentioned);
  return used == names.end() ? names.back() : *used;
}

Bundle under_own_names(const std::vector<Item>& items, BundleLimits limits) {
  Bundle bundle(limits);
  for (const Item& item : items) {
    const std::string& own = item.parsed.file;
    if (own.empty() && !item.is_folder) continue;
    const Bundle part = item.read(limits);
    for (const auto& [path, file] : part.files())
      add_files(bundle,
                !item.is_folder ? own
                : own.empty()   ? path
                                : fs::path(own).append(path).string(),
                file);
  }
  for (const Item& item : items) {
    const std::string& own = item.parsed.file;
    if (item.parsed.site != "canvas" || !bundle.files().contains(own)) continue;
    if (const std::string name = name_before_canvas(own, items, bundle); name != own)
      bundle.rename(own, name);
  }
  return bundle;
}

Upload upload_of(const std::vector<Item>& items) {
  const Item& last = items.back();
  const CourseName& named = last.parsed;
  const auto files = std::ranges::count_if(
      items, [](const Item& item) { return item.is_folder || !item.parsed.file.empty(); });
  Upload upload{.arrival = {.source = last.source, .sent = last.sent, .marked_late = named.is_late},
                .read = [items](BundleLimits limits) { return under_own_names(items, limits); },
                .is_one_file = files == 1 && std::ranges::none_of(items,
                                                                  [](const Item& item) {
                                                                    return item.is_folder ||
                                                                           is_archive(item.name);
                                                                  }),
                .among_many = true};
  if (!named.upload.empty()) upload.arrival.attempt = named.site_id() + " " + named.upload;
  if (std::ranges::any_of(items, &Item::is_link))
    upload.objection = "it is a link; hand in the files themselves";
  return upload;
}

Student student_with(std::vector<Item> items, const Zone& zone, bool is_zipped) {
  const CourseName named = items.back().parsed;
  Student student{.site = named.site, .id = named.id, .name = named.student};
  std::vector<std::string> files;
  for (Item& item : items) {
    files.push_back(in_quotes(item.name));
    const std::string doubt = at_place(item.source, [&] { return read_time_of(item, zone); });
    if (!doubt.empty()) student.doubt = doubt;
  }
  std::string objection;
  if (named.site.empty()) {
    for (const Item& item : items) student.uploads.push_back(upload_of({item}));
    objection = listed(files) + " claim the same name; keep one";
  } else {
    student.site_id = named.site_id();
    for (const auto& attempt : attempts_among(std::move(items), is_zipped))
      student.uploads.push_back(upload_of(attempt));
    if (named.site == "brightspace" && !student.doubt.empty())
      objection = "the times of " + listed(files) + " cannot be read; keep only the latest";
  }
  if (student.uploads.size() > 1 && !objection.empty()) {
    for (Upload& upload : student.uploads) upload.objection = objection;
  }
  return student;
}

}  // namespace

std::string Student::label() const {
  return in_quotes(fs::path(uploads.back().arrival.source).filename().string());
}

std::vector<Student> read_download(const std::string& path,
                                   const std::vector<std::string>& arena_files, const Zone& zone) {
  std::error_code ignored;
  const bool is_zipped = fs::is_regular_file(path, ignored) && is_archive(path);
  std::vector<Item> items = is_zipped ? items_in_archive(path) : items_in_folder(path, arena_files);
  std::erase_if(
      items, [](const Item& item) { return item.name.starts_with('.') || is_clutter(item.name); });
  if (items.empty()) throw InputError(path + " holds no entries");
  std::ranges::sort(items, {}, &Item::name);
  for (Item& item : items) {
    const std::string plain = item.is_folder ? item.name : without_ending(item.name);
    item.parsed = parse_course_name(item.name).value_or(
        CourseName{.student = plain, .file = item.is_folder ? "" : item.name});
  }
  // Brightspace adds a page that lists the submissions.
  if (std::ranges::any_of(items,
                          [](const Item& item) { return item.parsed.site == "brightspace"; }))
    std::erase_if(items, [](const Item& item) { return item.name == "index.html"; });
  std::map<std::string, std::string> full_names;
  for (const Item& item : items) {
    if (item.parsed.site == "blackboard" && item.parsed.file.empty() && !item.is_link)
      read_receipt(item, items, full_names);
  }

  std::map<std::string, std::vector<Item>> by_student;
  for (const Item& item : items) by_student[item.parsed.site_id()].push_back(item);
  std::vector<Student> students;
  for (const auto& [site_id, own] : by_student) {
    Student& student = students.emplace_back(student_with(own, zone, is_zipped));
    student.full_name = full_names[student.id];
  }
  std::ranges::stable_sort(students, sorts_before, &Student::name);
  return students;
}

}  // namespace congkak::arena
