#include "arena/web/http/gzip.hpp"

#include <zlib.h>

namespace congkak::arena {

void compress_with_gzip(HttpResponse& response) {
  constexpr int kGzipWindow = MAX_WBITS + 16;  // zlib's way to ask for a gzip header
  constexpr int kUsualMemoryLevel = 8;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, kUsualMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    return;
  std::string packed(deflateBound(&stream, response.body.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(response.body.data());
  stream.avail_in = static_cast<uInt>(response.body.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const bool done = deflate(&stream, Z_FINISH) == Z_STREAM_END;
  deflateEnd(&stream);
  if (!done) return;
  response.body = packed.substr(0, stream.total_out);
  response.headers.emplace_back("Content-Encoding", "gzip");
}

}  // namespace congkak::arena
