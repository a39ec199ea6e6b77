#pragma once

#include <stop_token>

#include "arena/contest/hosting/hosted.hpp"
#include "arena/processes/capture.hpp"
#include "arena/store/hosting/uploads.hpp"

namespace congkak::arena {

/// Builds and checks one upload or trial of the queue, and stores the verdict. After a stop or a
/// failure of the machine, it puts the upload back in the queue, and throws.
void check_upload(const Database& database, const ContestSpec& contest, const StoredUpload& stored,
                  const Hosted::Log& log, const std::stop_token& stop,
                  const OnWait& during_build = {});

/// Whether so many checks can run at once, and each use all the disk space that it may.
bool has_disk_for_checks(const Database& database, const ContestSpec& contest, std::int64_t checks);

/// The most that an upload may be when it is unpacked.
std::int64_t unpacked_mebibytes(const ContestSpec& contest);

}  // namespace congkak::arena
