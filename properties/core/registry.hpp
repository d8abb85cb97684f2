// Enumerations that users see by name. Each lists its entries once, and every flag, message and
// report draws on that list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lsncheck {

struct RegistryEntry {
  std::string_view name;
  std::string_view meaning;
};

/// Specialized for each enumeration, with `entries` in the order of the enumerators.
template <typename Enum>
struct Registry;

template <typename Enum>
inline constexpr std::size_t count_of = Registry<Enum>::entries.size();

template <typename Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

/// `entry_of(Property::recovers).meaning` is the sentence shown to users.
template <typename Enum>
constexpr const auto& entry_of(Enum value) {
  return Registry<Enum>::entries[index_of(value)];
}

/// `name_of(Property::valid_range) == "valid-range"`.
template <typename Enum>
constexpr std::string_view name_of(Enum value) {
  return entry_of(value).name;
}

template <typename Enum>
std::vector<Enum> all_of() {
  std::vector<Enum> values;
  values.reserve(count_of<Enum>);
  for (std::size_t i = 0; i < count_of<Enum>; ++i) values.push_back(static_cast<Enum>(i));
  return values;
}

/// `named<Property>("valid-range") == Property::valid_range`.
template <typename Enum>
constexpr std::optional<Enum> named(std::string_view name) {
  for (std::size_t i = 0; i < count_of<Enum>; ++i) {
    if (Registry<Enum>::entries[i].name == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

/// A set of enumerators, one bit each. A registry of more than 64 does not compile.
template <typename Enum>
  requires(count_of<Enum> >= 1 && count_of<Enum> <= 64)
class Set {
 public:
  constexpr Set() = default;
  constexpr Set(std::initializer_list<Enum> values) {
    for (const Enum value : values) insert(value);
  }
  static constexpr Set all() {
    Set set;
    set.bits_ = ~std::uint64_t{0} >> (64 - count_of<Enum>);
    return set;
  }

  constexpr void insert(Enum value) { bits_ |= std::uint64_t{1} << index_of(value); }
  constexpr void erase(Enum value) { bits_ &= ~(std::uint64_t{1} << index_of(value)); }
  constexpr bool contains(Enum value) const { return ((bits_ >> index_of(value)) & 1U) != 0; }
  constexpr bool contains(Set other) const { return (bits_ & other.bits_) == other.bits_; }
  constexpr bool meets(Set other) const { return (bits_ & other.bits_) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool operator==(const Set&) const = default;

  std::vector<Enum> values() const {
    std::vector<Enum> members = all_of<Enum>();
    std::erase_if(members, [&](Enum value) { return !contains(value); });
    return members;
  }

  std::vector<std::string> names() const {
    std::vector<std::string> result;
    for (const Enum value : values()) result.emplace_back(name_of(value));
    return result;
  }

  /// The members' names with `separator` between them.
  std::string joined(std::string_view separator = ", ") const {
    std::string text;
    for (const Enum value : values()) {
      if (!text.empty()) text += separator;
      text += name_of(value);
    }
    return text;
  }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace lsncheck
