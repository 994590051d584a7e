#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace yoke {

/// A host and port as they stand in a URL, with an IPv6 address in brackets.
inline std::string authority(std::string_view host, int port) {
  return host.contains(':') ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

}  // namespace yoke
