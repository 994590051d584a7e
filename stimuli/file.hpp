// Whole files in and out, with errors that name the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace yoke {

/// Refuses a file of more than `limit_mb` megabytes.
std::string read_bytes(const std::filesystem::path& file, std::size_t limit_mb);

/// The same for a UTF-8 file, without its byte-order mark.
std::string read_text(const std::filesystem::path& file, std::size_t limit_mb);

void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Makes a file or a folder at the path that it is given.
using Drafting = std::function<void(const std::filesystem::path&)>;

/// Has `write` make a draft beside `out`, which then takes its place and its permissions. So `out`
/// is whole, or as it was.
void replace_whole(const std::filesystem::path& out, const Drafting& write);

/// The same for an `out` that must be new, or an empty folder.
void publish(const std::filesystem::path& out, const Drafting& write);

/// Refuses to go on if the file holds something other than an earlier output, whose first lines
/// have `sign` in them.
void require_replaceable(const std::filesystem::path& file, std::string_view sign);

/// Refuses to go on if the file exists.
void require_absent(const std::filesystem::path& file);

}  // namespace yoke
