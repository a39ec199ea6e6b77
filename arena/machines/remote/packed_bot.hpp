#pragma once

#include <fstream>

#include "arena/machines/feed.hpp"
#include "arena/machines/messages.hpp"
#include "arena/processes/program/version.hpp"

namespace congkak::arena {

/// A bot as a worker is told of it, and where its files are here.
struct PackedBot {
  PortableProgram portable;
  std::vector<OwnFile> files;  ///< Named as in the manifest.
};

/// Reads the bot's files, the first time. Throws if they are not those that the run began with.
std::shared_ptr<const PackedBot> packed(Contestant& contestant);

/// Cuts a bot's files into messages, so that large ones neither fill memory nor hold up the link.
class FileSender {
 public:
  explicit FileSender(std::shared_ptr<const PackedBot> bot) : bot_(std::move(bot)) {}

  /// The last is a FilesSent. A file that cannot be read is sent short, which the worker notices.
  Message next();

 private:
  std::shared_ptr<const PackedBot> bot_;
  std::size_t file_ = 0;
  std::ifstream source_;
};

}  // namespace congkak::arena
