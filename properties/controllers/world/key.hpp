// The bytes that identify a world or a request, for merging equal ones.
#pragma once

#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "controllers/world/subject.hpp"

namespace lsncheck {

/// Different sequences of the same types give different bytes.
class Key {
 public:
  /// LSNs close to `near` take one byte each, so that keys are quick to hash.
  explicit Key(Lsn near) : base_(near - far / 2) {}

  template <typename... Values>
  void add(const Values&... values) {
    // No value but a string takes more than this.
    make_room(sizeof...(values) * 2 * sizeof(Readings));
    char* end = bytes_.data() + size_;
    (put(end, values), ...);
    size_ = static_cast<std::size_t>(end - bytes_.data());
  }

  void add_text(std::string_view text) {
    add(static_cast<std::uint32_t>(text.size()));
    make_room(text.size());
    size_ += text.copy(bytes_.data() + size_, text.size());
  }

  void clear() { size_ = 0; }
  std::string_view bytes() const { return {bytes_.data(), size_}; }

 private:
  static constexpr std::uint8_t far = 255;

  void make_room(std::size_t more) {
    if (size_ + more > bytes_.size()) bytes_.resize(2 * (size_ + more));
  }

  template <typename Value>
    requires(std::is_scalar_v<Value> || std::is_same_v<Value, Lsn>)
  void put(char*& end, Value value) const {
    if constexpr (std::is_same_v<Value, Lsn>) {
      const bool is_near = value - base_ < far;
      put(end, is_near ? static_cast<std::uint8_t>(value - base_) : far);
      if (is_near) return;
    }
    std::memcpy(end, &value, sizeof value);
    end += sizeof value;
  }

  template <typename Value>
  void put(char*& end, const std::optional<Value>& value) const {
    put(end, value.has_value());
    if (value) put(end, *value);
  }

  void put(char*& end, const Range& range) const {
    put(end, range.from);
    put(end, range.to);
    put(end, range.reprocessing);
  }

  void put(char*& end, const Readings& readings) const {
    put(end, readings.log);
    put(end, readings.max);
    put(end, readings.min);
    put(end, readings.now);
  }

  Lsn base_;
  std::vector<char> bytes_;
  std::size_t size_ = 0;
};

}  // namespace lsncheck
