#include "arena/contest/courses/download.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "arena/common/moment.hpp"
#include "arena/common/place.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/courses/file_names.hpp"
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

/// Blackboard's receipt gives the student's name and id, and the names of files that it has
/// mangled.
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
    const auto listed_as = std::ranges::find(lines, "Filename: " + item.name);
    constexpr std::string_view kOriginal = "Original filename: ";
    if (listed_as != lines.begin() && listed_as != lines.end() &&
        listed_as[-1].starts_with(kOriginal) && !item.parsed.file.empty())
      item.parsed.file = listed_as[-1].substr(kOriginal.size());
  }
} catch (const InputError&) {
  return;  // The names of the files say enough.
}

/// One student's files, in the groups that were handed in together.
std::vector<std::vector<Item>> attempts_among(std::vector<Item> items) {
  std::ranges::stable_sort(items, {}, [](const Item& item) {
    return std::pair(item.parsed.is_late, item.parsed.upload);
  });
  std::vector<std::vector<Item>> attempts;
  for (Item& item : items) {
    const auto is_earlier = [&now = item.parsed](const Item& other) {
      const CourseName& then = other.parsed;
      if (now.site == "blackboard") return now.upload != then.upload;
      return now.site == "canvas" &&
             (now.is_late != then.is_late ||
              without_canvas_count(now.file) == without_canvas_count(then.file) ||
              (is_archive(now.file) && is_archive(then.file)));
    };
    if (attempts.empty() || std::ranges::any_of(attempts.back(), is_earlier))
      attempts.emplace_back();
    attempts.back().push_back(std::move(item));
  }
  return attempts;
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
    const auto mentions_it = [&](const auto& entry) {
      return entry.second.content.find(own) != std::string::npos;
    };
    if (item.parsed.site == "canvas" && bundle.files().contains(own) &&
        std::ranges::none_of(bundle.files(), mentions_it))
      bundle.rename(own, without_canvas_count(own));
  }
  return bundle;
}

Upload upload_of(const std::vector<Item>& items, const Zone& zone) {
  const Item& last = items.back();
  const CourseName& named = last.parsed;
  const auto files = std::ranges::count_if(
      items, [](const Item& item) { return item.is_folder || !item.parsed.file.empty(); });
  Upload upload{.arrival = {.source = last.source, .marked_late = named.is_late},
                .read = [items](BundleLimits limits) { return under_own_names(items, limits); },
                .is_one_file = files == 1 && std::ranges::none_of(items,
                                                                  [](const Item& item) {
                                                                    return item.is_folder ||
                                                                           is_archive(item.name);
                                                                  }),
                .among_many = true};
  if (!named.upload.empty()) upload.arrival.attempt = named.site_id() + " " + named.upload;
  // Nobody can mend a time in a download, so the student gets the benefit of any doubt.
  if (named.site == "blackboard")
    upload.arrival.sent = at_place(last.source, [&] {
                            return parse_moment(named.upload, zone, RepeatedTime::take_earlier);
                          }).unix_time;
  if (std::ranges::any_of(items, &Item::is_link))
    upload.objection = "it is a link; hand in the files themselves";
  return upload;
}

}  // namespace

std::vector<Student> read_download(const std::string& path,
                                   const std::vector<std::string>& arena_files, const Zone& zone) {
  std::error_code ignored;
  std::vector<Item> items = fs::is_regular_file(path, ignored) && is_archive(path)
                                ? items_in_archive(path)
                                : items_in_folder(path, arena_files);
  std::erase_if(
      items, [](const Item& item) { return item.name.starts_with('.') || is_clutter(item.name); });
  if (items.empty()) throw InputError(path + " holds no entries");
  std::ranges::sort(items, {}, &Item::name);
  for (Item& item : items) {
    const std::string plain = item.is_folder ? item.name : without_ending(item.name);
    item.parsed = parse_course_name(item.name).value_or(
        CourseName{.student = plain, .file = item.is_folder ? "" : item.name});
  }
  std::map<std::string, std::string> full_names;
  for (const Item& item : items) {
    if (item.parsed.site == "blackboard" && item.parsed.file.empty() && !item.is_link)
      read_receipt(item, items, full_names);
  }

  std::map<std::string, std::vector<Item>> by_student;
  for (const Item& item : items) by_student[item.parsed.site_id()].push_back(item);
  std::vector<Student> students;
  for (const auto& [site_id, own] : by_student) {
    const CourseName& named = own.back().parsed;
    Student& student = students.emplace_back(
        Student{named.site.empty() ? "" : site_id, named.id, named.student, full_names[named.id]});
    if (!named.site.empty()) {
      for (const auto& attempt : attempts_among(own))
        student.uploads.push_back(upload_of(attempt, zone));
      continue;
    }
    std::vector<std::string> files;
    for (const Item& item : own) {
      files.push_back(in_quotes(item.name));
      student.uploads.push_back(upload_of({item}, zone));
    }
    for (Upload& upload : student.uploads) {
      if (files.size() > 1) upload.objection = listed(files) + " claim the same name; keep one";
    }
  }
  std::ranges::stable_sort(students, sorts_before, &Student::name);
  return students;
}

}  // namespace congkak::arena
