#pragma once

#include "arena/web/http/messages.hpp"

namespace congkak::arena {

/// Leaves the response as it is if zlib fails.
void compress_with_gzip(HttpResponse& response);

}  // namespace congkak::arena
