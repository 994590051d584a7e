#include "stimuli/unicode.hpp"

#include <glib.h>

#include <memory>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

void require_utf8(std::string_view text) {
  if (const auto fault = first_invalid_byte(text)) {
    throw BadInput("the name that begins '{}' is not UTF-8 text; rename it",
                   text.substr(0, *fault));
  }
}

std::string normalised(std::string_view text, GNormalizeMode mode) {
  require_utf8(text);
  const std::unique_ptr<char, decltype(&g_free)> normal(
      g_utf8_normalize(std::string(text).c_str(), -1, mode), g_free);
  return normal.get();
}

}  // namespace

std::optional<std::size_t> first_invalid_byte(std::string_view text) {
  const char* end = nullptr;
  if (g_utf8_validate_len(text.data(), text.size(), &end) != 0) return {};
  return end - text.data();
}

std::string composed(std::string_view text) { return normalised(text, G_NORMALIZE_NFC); }

std::string in_plain_forms(std::string_view text) { return normalised(text, G_NORMALIZE_NFKC); }

std::string case_folded(std::string_view text) {
  require_utf8(text);
  const std::unique_ptr<char, decltype(&g_free)> folded(
      g_utf8_casefold(text.data(), static_cast<gssize>(text.size())), g_free);
  return composed(folded.get());
}

}  // namespace yoke
