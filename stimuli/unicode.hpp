// What Yoke needs to know about Unicode.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace yoke {

/// The offset of the first byte that is not UTF-8, if there is one.
std::optional<std::size_t> first_invalid_byte(std::string_view text);

/// UTF-8 text with its accents composed (NFC), so that names which look alike are equal.
std::string composed(std::string_view text);

/// The same with letter case taken out, for comparing.
std::string case_folded(std::string_view text);

/// With full-width letters, ligatures and the like in their ordinary forms (NFKC).
std::string in_plain_forms(std::string_view text);

}  // namespace yoke
