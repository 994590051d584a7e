// An open SQLite connection with Yoke's schema. For the sources of Store and Rows only.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <unordered_map>

#include "results/store/location.hpp"
#include "results/store/store.hpp"

namespace yoke {

class Database {
 public:
  Database(const std::filesystem::path& file, Store::Use use);

  /// A prepared statement with `values` bound in order. `sql` must be a literal. An empty optional
  /// is NULL.
  template <typename... Values>
  SQLite::Statement& query(const char* sql, const Values&... values) {
    SQLite::Statement& statement = statements_.try_emplace(sql, connection_, sql).first->second;
    statement.tryReset();
    [[maybe_unused]] int index = 0;
    (bind(statement, ++index, values), ...);
    return statement;
  }

  /// Calls `take` for each row, and leaves no statement open on the file.
  template <typename... Values>
  void each_row(const char* sql, const auto& take, const Values&... values) {
    try {
      const std::unique_ptr<SQLite::Statement, void (*)(SQLite::Statement*)> statement(
          &query(sql, values...), [](SQLite::Statement* open) { open->tryReset(); });
      while (statement->executeStep()) take(*statement);
      location_.require_unchanged();
    } catch (const SQLite::Exception& error) {
      explain(error, "read");
    }
  }

  void transaction(const std::function<void()>& writes);

  SQLite::Database& connection() { return connection_; }
  const Location& location() const { return location_; }

 private:
  template <typename T>
  static void bind(SQLite::Statement& statement, int index, const std::optional<T>& value) {
    value ? bind(statement, index, *value) : statement.bind(index);
  }
  static void bind(SQLite::Statement& statement, int index, std::string_view text) {
    statement.bind(index, std::string(text));
  }
  static void bind(SQLite::Statement& statement, int index, std::integral auto number) {
    statement.bind(index, static_cast<std::int64_t>(number));
  }
  static void bind(SQLite::Statement& statement, int index, double number) {
    statement.bind(index, number);
  }
  static void bind(SQLite::Statement& statement, int index, Milliseconds time) {
    statement.bind(index, time.count());
  }
  static void bind(SQLite::Statement& statement, int index, Frames frames) {
    statement.bind(index, frames.value);
  }

  [[noreturn]] void explain(const SQLite::Exception& error, std::string_view verb) const;
  /// 0 for a blank file. Refuses one that is foreign, or from a newer Yoke.
  int format();
  void upgrade();
  /// Closing a file would otherwise move its write-ahead log into it.
  void leave_untouched(bool leave);
  /// Reads the whole file, the first time.
  void require_sound();

  std::string name_;
  Seconds patience_;
  bool sound_ = false;
  Location location_;
  SQLite::Database connection_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
};

}  // namespace yoke
