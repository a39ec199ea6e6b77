#include "arena/machines/remote/packed_bot.hpp"

#include <algorithm>

#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/processes/program/paths.hpp"

namespace congkak::arena {
namespace {

std::string normal_path(const std::string& path) {
  std::string normal = fs::path(path).lexically_normal();
  if (normal.size() > 1 && normal.back() == '/') normal.pop_back();
  return normal;
}

/// A worker has its own copies of these, which are built for its machine.
bool is_bundled_bot(const std::string& path) {
  const fs::path real = real_path(path);
  return real.parent_path() == program_folder() &&
         real.filename().string().starts_with("congkak-bot-");
}

/// The files and folders to send. A grant is sent only if it is in the bot's `dir`, where the bot
/// may name it by a relative path. Any other must be at the same path on the worker.
std::vector<std::string> paths_to_send(const Contestant& contestant, const std::string& dir) {
  if (contestant.is_submission) return {dir};
  std::vector<std::string> paths;
  for (const std::string& path : contestant.located.own_files) {
    if (path != contestant.located.executable || !is_bundled_bot(path))
      paths.push_back(normal_path(path));
  }
  for (const fs::path grant : contestant.located.program.grants) {
    const bool is_environment =
        fs::exists(grant / "pyvenv.cfg") || fs::exists(grant / "conda-meta");
    if (is_within(normal_path(grant), dir) && !is_environment) paths.push_back(normal_path(grant));
  }
  return paths;
}

/// The files keep their places relative to each other, below the folder that holds them all.
PackedBot pack(const Contestant& contestant) {
  const LocatedProgram& located = contestant.located;
  const std::string dir = normal_path(located.program.dir);
  const std::vector<std::string> sent = paths_to_send(contestant, dir);
  fs::path top = dir;
  for (const std::string& path : sent) {
    while (!is_within(path, top.string())) top = top.parent_path();
  }
  const auto name_of = [&](const std::string& path) {
    return top == "/" ? path : path.substr(top.string().size());
  };
  const auto make_portable = [&](std::string& word) {
    for (const std::string& path : possible_paths(word)) {
      const auto at = word.find(path);
      if (path.starts_with('/') && at != std::string::npos &&
          is_within_any(normal_path(path), sent))
        word.replace(at, path.size(), std::string(kBotFolderMark) + name_of(normal_path(path)));
    }
  };

  PackedBot bot{{.program = located.program, .is_submission = contestant.is_submission}};
  Program& program = bot.portable.program;
  std::string& executable = program.command.front();
  if (!contestant.is_submission && is_bundled_bot(located.executable)) {
    executable = fs::path(real_path(located.executable)).filename();
  } else if (executable.find('/') != std::string::npos || !is_interpreter(located.executable)) {
    executable = normal_path(located.executable);
  }
  std::ranges::for_each(program.command, make_portable);
  std::ranges::for_each(program.grants, make_portable);
  for (auto& [name, value] : program.env) make_portable(value);
  program.dir = std::string(kBotFolderMark) + name_of(dir);

  for (const std::string& path : sent) {
    for (OwnFile& file : own_files_in(path, located)) {
      file.name.insert(0, name_of(path));
      if (bot.portable.files.emplace(file.name, manifest_digest(file)).second)
        bot.files.push_back(std::move(file));
    }
  }
  // Links go last, so that no file is written through one.
  std::ranges::stable_partition(bot.files, std::not_fn(&OwnFile::is_link));
  Sha256 hash;
  for (const auto& [name, digest] : bot.portable.files) {
    hash.add_field(name);
    hash.add_field(digest);
  }
  bot.portable.hash = to_hex(hash.finish());
  return bot;
}

}  // namespace

std::shared_ptr<const PackedBot> packed(Contestant& contestant) {
  const std::lock_guard lock(contestant.packing);
  if (contestant.packed) return contestant.packed;
  auto bot = std::make_shared<const PackedBot>(pack(contestant));
  if (contestant.bot.watch) contestant.bot.watch->check_files();
  return contestant.packed = std::move(bot);
}

Message FileSender::next() {
  constexpr std::size_t kPartBytes = 64 << 10;
  if (file_ == bot_->files.size()) return message::FilesSent{bot_->portable.hash};
  const OwnFile& file = bot_->files[file_];
  message::FilePart part{
      .hash = bot_->portable.hash, .name = file.name, .is_link = file.is_link, .runs = file.runs()};
  if (std::error_code vanished; file.is_link) {
    part.bytes = fs::read_symlink(file.path, vanished);
    ++file_;
    return part;
  }
  if (!source_.is_open()) source_.open(file.path, std::ios::binary);
  part.bytes.resize(kPartBytes);
  part.bytes.resize(static_cast<std::size_t>(source_.read(part.bytes.data(), kPartBytes).gcount()));
  if (!source_) {
    source_ = {};
    ++file_;
  }
  return part;
}

}  // namespace congkak::arena
