#include "results/store/rows.hpp"

#include <fmt/ranges.h>
#include <sqlite3.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "results/store/database.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

void bind(SQLite::Statement& statement, int index, const Field& field) {
  if (const auto* whole = std::get_if<std::int64_t>(&field)) {
    statement.bind(index, *whole);
  } else if (const auto* real = std::get_if<double>(&field)) {
    statement.bind(index, *real);
  } else if (const auto* text = std::get_if<std::string>(&field)) {
    statement.bindNoCopy(index, *text);
  } else if (const auto* bytes = std::get_if<Bytes>(&field)) {
    statement.bindNoCopy(index, bytes->held.data(), static_cast<int>(bytes->held.size()));
  } else {
    statement.bind(index);
  }
}

Field field_of(const SQLite::Column& column) {
  switch (column.getType()) {
    case SQLITE_INTEGER:
      return column.getInt64();
    case SQLITE_FLOAT:
      return column.getDouble();
    case SQLITE_TEXT:
      return column.getString();
    case SQLITE_BLOB:
      return Bytes{column.getString()};
    default:
      return {};
  }
}

}  // namespace

std::string text_in(const Field& field) {
  if (const auto* whole = std::get_if<std::int64_t>(&field)) return fmt::to_string(*whole);
  if (const auto* real = std::get_if<double>(&field)) return fmt::to_string(*real);
  const auto* text = std::get_if<std::string>(&field);
  return text != nullptr ? *text : "";
}

Field json_list(const std::vector<std::string>& texts) { return nlohmann::json(texts).dump(); }

std::optional<int> TableShape::column(std::string_view wanted) const {
  const auto found = std::ranges::find(columns, wanted);
  if (found == columns.end()) return {};
  return found - columns.begin();
}

std::string TableShape::column_list() const {
  return fmt::format("[{}]", fmt::join(columns, "], ["));
}

struct Rows::Connection {
  Database database;
  std::unordered_map<std::string, SQLite::Statement> statements;
};

Rows::Rows(const std::filesystem::path& file, Store::Use use)
    : name_(file.string()), connection_(new Connection{{file, use}, {}}) {}

Rows::~Rows() = default;

std::vector<TableShape> Rows::tables() {
  std::vector<TableShape> shapes;
  for (const std::string& table :
       texts("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
             " ORDER BY rowid")) {
    TableShape& shape = shapes.emplace_back(TableShape{table});
    for (const Row& column :
         all("SELECT name, pk > 0 FROM pragma_table_info(?1) WHERE NOT (pk AND type = 'INTEGER'"
             " AND (SELECT max(pk) FROM pragma_table_info(?1)) = 1) ORDER BY cid",
             {table})) {
      if (std::get<std::int64_t>(column[1]) != 0) {
        shape.key.push_back(static_cast<int>(shape.columns.size()));
      }
      shape.columns.push_back(text_in(column[0]));
    }
  }
  return shapes;
}

void Rows::each(const std::string& sql, const Row& values,
                const std::function<void(Row&)>& take) try {
  const std::unique_ptr<SQLite::Statement, void (*)(SQLite::Statement*)> statement(
      &connection_->statements.try_emplace(sql, connection_->database.connection(), sql)
           .first->second,
      [](SQLite::Statement* open) { open->tryReset(); });
  for (int i = 0; i < statement->getBindParameterCount(); ++i) {
    bind(*statement, i + 1, values.at(i));
  }
  for (Row row; statement->executeStep();) {
    row.resize(statement->getColumnCount());
    for (int i = 0; i < std::ssize(row); ++i) row[i] = field_of(statement->getColumn(i));
    take(row);
  }
  connection_->database.location().require_unchanged();
} catch (const SQLite::Exception& error) {
  connection_->database.location().require_unchanged();
  if (error.getErrorCode() != SQLITE_CORRUPT && error.getErrorCode() != SQLITE_ERROR) throw;
  throw BadInput("{} is damaged, or its tables were changed ({})", name_, error.what());
}

std::vector<Row> Rows::all(const std::string& sql, const Row& values) {
  std::vector<Row> rows;
  each(sql, values, [&](Row& row) { rows.push_back(std::move(row)); });
  return rows;
}

std::vector<std::string> Rows::texts(const std::string& sql, const Row& values) {
  std::vector<std::string> column;
  each(sql, values, [&](Row& row) { column.push_back(text_in(row[0])); });
  return column;
}

int Rows::run(const std::string& sql, const Row& values) {
  each(sql, values, [](Row&) {});
  return sqlite3_changes(connection_->database.connection().getHandle());
}

void Rows::transaction(const std::function<void()>& writes) {
  connection_->database.transaction(writes);
}

}  // namespace yoke
