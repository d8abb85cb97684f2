// The bytes that identify a world or a request, for merging equal ones.
#pragma once

#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "world/subject.hpp"

namespace lsncheck {

/// Different sequences of the same types give different bytes.
class Key {
 public:
  template <typename... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

  void clear() { size_ = 0; }
  std::string_view bytes() const { return {bytes_.data(), size_}; }

 private:
  void append(const void* data, std::size_t size) {
    if (size_ + size > bytes_.size()) bytes_.resize(2 * (size_ + size));
    std::memcpy(bytes_.data() + size_, data, size);
    size_ += size;
  }

  template <typename Value>
    requires std::has_unique_object_representations_v<Value>
  void add_one(const Value& value) {
    append(&value, sizeof value);
  }

  template <typename Value>
  void add_one(const std::optional<Value>& value) {
    add(value.has_value());
    if (value) add(*value);
  }

  void add_one(std::string_view text) {
    add(text.size());
    if (!text.empty()) append(text.data(), text.size());
  }

  void add_one(const std::string& text) { add_one(std::string_view(text)); }
  void add_one(const Range& range) { add(range.from, range.to, range.reprocessing); }
  void add_one(const Readings& now) { add(now.log, now.max, now.min, now.now); }

  std::vector<char> bytes_;
  std::size_t size_ = 0;
};

}  // namespace lsncheck
