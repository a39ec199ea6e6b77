#include "arena/contest/intake.hpp"

#include <algorithm>
#include <array>

#include "arena/common/place.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/build.hpp"
#include "arena/contest/build_folder.hpp"
#include "arena/contest/single_file.hpp"
#include "arena/contest/sources.hpp"
#include "arena/games/check/check.hpp"
#include "arena/processes/program/runtime.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/store/stored_copies.hpp"
#include "arena/store/submissions.hpp"

namespace congkak::arena {
namespace {

/// Whether the organiser's commands name a path in `folder`, which then must not be stripped.
bool mentions_folder(const Upload& upload, const std::string& folder) {
  const auto mentions = [&](std::string_view text) {
    return std::ranges::any_of(split(text, " =:"), [&](std::string_view word) {
      if (word.starts_with("./")) word.remove_prefix(2);
      return word.starts_with(folder + "/");
    });
  };
  const auto class_path = std::ranges::find(upload.command, "-cp");
  const bool is_class_path = upload.command.end() - class_path > 1 && class_path[1] == folder;
  return is_class_path || std::ranges::any_of(upload.command, mentions) ||
         std::ranges::any_of(upload.build, mentions);
}

Bundle unwrapped(const Upload& upload, const IntakeOptions& options) {
  Bundle bundle = read_source(upload.path, options.size, options.arena_files);
  // Course websites give each student a folder, with the upload in it.
  if (fs::is_directory(upload.path) && bundle.files().size() == 1) {
    const auto& [name, file] = *bundle.files().begin();
    if (is_archive(name) && !file.is_link)
      bundle = read_archive(upload.path + "/" + name, options.size);
  }
  while (!bundle.top_folder().empty() && !mentions_folder(upload, bundle.top_folder())) {
    bundle.strip_top_folder();
  }
  return bundle;
}

BotFile bot_file_of(const Upload& upload, const Bundle& bundle, const std::string& folder,
                    const std::string& command_advice) {
  BotFile bot_file;
  if (!fs::is_directory(upload.path) && !is_archive(upload.path)) {
    bot_file = bot_file_for_single_file(bundle.files().begin()->first);
    if (!upload.among_many && !upload.command.empty()) bot_file.build.clear();
  } else if (const auto file = find_bot_file(folder)) {
    bot_file = load_bot_file(*file);
  }
  if (upload.among_many && !bot_file.command.empty()) return bot_file;
  if (!upload.command.empty()) bot_file.command = upload.command;
  if (!upload.build.empty()) bot_file.build = upload.build;
  if (bot_file.command.empty()) {
    throw InputError(
        "it does not say how to start the bot; put a bot.yaml at its top with a line such as "
        "'command: python3 bot.py'" +
        command_advice);
  }
  return bot_file;
}

Program program_in(const std::string& folder, const BotFile& bot_file) {
  return {.command = bot_file.command, .dir = folder, .owns_dir = true, .env = bot_file.env};
}

/// Hashes the upload and not the build's output, which may differ each time.
std::string hash_of(const Bundle& bundle, const BotFile& bot_file) {
  Sha256 hash;
  hash.add_field(join_command(bot_file.command));
  hash.add_field(join_command(bot_file.build));
  hash.add_field(std::to_string(bot_file.env.size()));
  for (const auto& [name, value] : bot_file.env) {
    hash.add_field(name);
    hash.add_field(value);
  }
  bundle.add_to(hash);
  return to_hex(hash.finish());
}

}  // namespace

std::string_view to_string(UploadResult::Status status) {
  constexpr std::array<std::string_view, 3> kNames{"accepted", "unchanged", "refused"};
  return kNames[static_cast<std::size_t>(status)];
}

Intake::Intake(const Database& database, const Sandbox& sandbox, IntakeOptions options)
    : database_(database),
      sandbox_(sandbox),
      options_(std::move(options)),
      submissions_(submissions_folder(database.path())) {}

std::string Intake::built(const BotFile& bot_file, const BuildFolder& build_folder) const {
  if (bot_file.build.empty()) return build_folder.unpacked();
  const BundleLimits room{.mebibytes = options_.size.mebibytes + 1024, .files = 20'000};
  build_upload({.command = bot_file.build,
                .dir = build_folder.unpacked(),
                .owns_dir = true,
                .env = bot_file.env},
               sandbox_, room.mebibytes, options_.build_time, options_.stop);
  // The build's output is untrusted too, so it gets the same checks as an upload.
  at_place("after the build",
           [&] { read_source(build_folder.unpacked(), room).write_to(build_folder.built()); });
  return build_folder.built();
}

std::vector<std::string> Intake::check(const LocatedProgram& located) const {
  const CheckReport report =
      check_bot(sandbox_.admit(located, options_.limits), options_.time, options_.stop);
  constexpr std::size_t kLinesShown = 20;
  if (!report.passed()) throw Refusal(report.summary(), report.last_exchange(kLinesShown));
  std::vector<std::string> warnings;
  for (const CheckItem& item : report.items) {
    if (item.status == CheckItem::Status::warning) warnings.push_back(printable(item.problem));
  }
  return warnings;
}

StoredCopy Intake::check_copy(const BotFile& bot_file, const std::string& folder, Manifest files,
                              UploadResult& result) const {
  const LocatedProgram located = locate(program_in(folder, bot_file));
  result.remarks = check(located);
  // Without a sandbox, a bot can rewrite files of its own. Those are not watched.
  std::erase_if(files, [&](const auto& file) { return find_damage(folder, {file}).has_value(); });
  return {std::move(files), runtime_of(located)};
}

void Intake::accept(const Upload& upload, const BuildFolder& build_folder,
                    UploadResult& result) const {
  if (!upload.objection.empty()) throw InputError(upload.objection);
  const Bundle bundle = unwrapped(upload, options_);
  bundle.write_to(build_folder.unpacked());
  const BotFile bot_file =
      bot_file_of(upload, bundle, build_folder.unpacked(), options_.command_advice);
  if (upload.name.empty() && !bot_file.name.empty()) result.name = bot_file.name;
  if (const auto problem = bot_name_problem(result.name)) throw InputError(*problem);

  const std::string hash = hash_of(bundle, bot_file);
  std::vector<std::string> twins = submitters_of(database_, hash);
  const bool is_known = std::erase(twins, result.name) > 0;
  const std::string kept = build_folder.kept(hash);
  StoredCopy copy = load_copy(database_, hash);
  if (copy.files.empty() || find_damage(kept, copy.files)) {
    const std::string folder = built(bot_file, build_folder);
    copy = check_copy(bot_file, folder, manifest_of(folder), result);
    build_folder.keep(folder, hash);
  } else if (!is_known || copy.runtime != runtime_of(locate(program_in(kept, bot_file)))) {
    copy = check_copy(bot_file, kept, copy.files, result);
  }

  const bool is_latest = latest_hash(database_, result.name) == hash;
  result.version = record_acceptance(database_, fs::absolute(upload.path),
                                     {.name = result.name,
                                      .hash = hash,
                                      .command = bot_file.command,
                                      .env = bot_file.env,
                                      .folder = hash},
                                     copy);
  result.status = is_latest ? UploadResult::Status::unchanged : UploadResult::Status::accepted;
  if (!twins.empty())
    result.remarks.push_back("its content is the same as that of " + listed(twins));
}

UploadResult Intake::take(const Upload& upload) const {
  UploadResult result{.name = upload.name.empty() ? name_of_source(upload.path) : upload.name};
  const BuildFolder build_folder(submissions_, options_.stop);
  try {
    accept(upload, build_folder, result);
  } catch (const InputError& error) {
    throw_if_stopped(options_.stop);
    build_folder.check_in_place();
    result.name = printable(result.name);
    result.reason = printable(without_build_folder(error.what(), submissions_));
    if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) {
      result.details = printable_lines(without_build_folder(refusal->details, submissions_));
    }
    record_refusal(database_, fs::absolute(upload.path), result.name, result.reason);
  }
  return result;
}

}  // namespace congkak::arena
