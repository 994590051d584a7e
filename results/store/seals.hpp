// A hash in each stored trial, for the damage that leaves a file's structure sound.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <optional>
#include <string>

namespace yoke {

/// Gives the connection the SQL function seal(...). What it returns is part of the file's format.
void define_seal(SQLite::Database& connection);

/// The first trial that no longer fits its seal, in words. It reads through a connection of its
/// own, so any thread may call it.
std::optional<std::string> broken_seal(const std::string& uri);

}  // namespace yoke
