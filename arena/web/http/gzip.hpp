#pragma once

#include "arena/web/http/messages.hpp"

namespace congkak::arena {

/// Compresses the body if the request accepts gzip.
void compress_for(const HttpRequest& request, HttpResponse& response);

}  // namespace congkak::arena
