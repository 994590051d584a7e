#include "results/store/seals.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <bit>

#include "stimuli/hash.hpp"

namespace yoke {
namespace {

/// SQLite stores a whole double as an integer and drops the sign of a zero, so neither counts.
void seal(sqlite3_context* context, int count, sqlite3_value** values) {
  Hash hash;
  for (sqlite3_value* value : std::span(values, count)) {
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
      hash = hash.with(std::bit_cast<std::uint64_t>(sqlite3_value_double(value) + 0.0));
    } else {
      const auto* bytes = static_cast<const std::byte*>(sqlite3_value_blob(value));
      hash = Hash{hash.value + type}.with_bytes(std::span(bytes, sqlite3_value_bytes(value)));
    }
  }
  sqlite3_result_int64(context, std::bit_cast<std::int64_t>(hash.value));
}

}  // namespace

void define_seal(SQLite::Database& connection) {
  connection.createFunction("seal", -1, true, nullptr, seal);
}

std::optional<std::string> broken_seal(const std::string& uri) {
  constexpr int kPatienceMs = 60'000;
  SQLite::Database connection(uri, SQLite::OPEN_READONLY | SQLite::OPEN_URI | SQLite::OPEN_NOMUTEX,
                              kPatienceMs);
  define_seal(connection);
  SQLite::Statement broken(
      connection,
      "SELECT trial_index, run_id FROM attempts WHERE seal != seal(run_id, trial_index, trial_id,"
      " item_id, block, phase, condition, expected, response, correct, rt_ms, model_time, valid,"
      " flags, detail, clock_s, feedback, follows)");
  if (!broken.executeStep()) return {};
  return fmt::format("trial {} of run {}", broken.getColumn(0).getString(),
                     broken.getColumn(1).getString());
}

}  // namespace yoke
