// A 64-bit hash (XXH3) that is the same on every machine: names for pictures, runs and seeds.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace yoke {

struct Hash {
  std::uint64_t value = 0;

  Hash with_bytes(std::span<const std::byte> bytes) const;
  Hash with(std::string_view text) const { return with_bytes(std::as_bytes(std::span{text})); }
  Hash with(Hash other) const { return with(other.value); }
  Hash with(std::integral auto number) const {
    const auto wide = static_cast<std::uint64_t>(number);
    return with_bytes(std::as_bytes(std::span{&wide, 1}));
  }

  /// Sixteen hexadecimal digits.
  std::string hex() const;

  friend auto operator<=>(Hash, Hash) = default;
};

/// The hash of texts, whole numbers and other hashes, in order.
template <typename... Parts>
Hash hash_of(const Parts&... parts) {
  Hash hash;
  ((hash = hash.with(parts)), ...);
  return hash;
}

}  // namespace yoke
