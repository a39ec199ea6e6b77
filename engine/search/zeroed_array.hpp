#pragma once

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>

namespace congkak::search {

/// A zero-filled array. Unlike a vector's, its pages use no memory until they are touched.
template <typename T>
class ZeroedArray {
  static_assert(std::is_trivial_v<T>);

 public:
  explicit ZeroedArray(std::size_t size)
      : block_(std::calloc(size * sizeof(T) + alignof(T), 1)), size_(size) {
    if (!block_) throw std::bad_alloc();
    void* start = block_.get();
    std::size_t room = size * sizeof(T) + alignof(T);
    items_ = static_cast<T*>(std::align(alignof(T), size * sizeof(T), start, room));
  }

  T& operator[](std::size_t index) const { return items_[index]; }
  std::size_t size() const { return size_; }
  void clear() { std::memset(items_, 0, size_ * sizeof(T)); }

 private:
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::unique_ptr<void, Free> block_;
  T* items_ = nullptr;
  std::size_t size_;
};

}  // namespace congkak::search
