#include "results/store/database.hpp"

#include <sqlite3.h>

#include <array>
#include <future>
#include <thread>

#include "results/store/seals.hpp"
#include "stimuli/error.hpp"

extern "C" const char yoke_schema_sql[], yoke_schema_2_sql[];

namespace yoke {
namespace {

constexpr int kApplicationId = 0x596F6B65;  // "Yoke"
/// Each takes a file from one format to the next, beginning with a blank file.
constexpr std::array<const char*, 2> kSteps{yoke_schema_sql, yoke_schema_2_sql};
constexpr int kFormat = kSteps.size();
constexpr int kFirstSealedFormat = 2;
constexpr Milliseconds kPoll{1};

bool must_exist(Store::Use use) { return use == Store::Use::existing || use == Store::Use::again; }

SQLite::Database connect_to(const std::filesystem::path& file, const Location& location,
                            Store::Use use) {
  constexpr std::uintmax_t kSmallestPage = 512;
  std::error_code absent;
  const std::uintmax_t size = std::filesystem::file_size(file, absent);
  if (must_exist(use) && (absent || size == 0)) {
    throw BadInput("there is no results file {}; name one with --db", file.string());
  }
  // SQLite would take a file of one byte for an empty database.
  if (!absent && size > 0 && size < kSmallestPage) {
    throw BadInput("{} is not a Yoke results file", file.string());
  }
  try {
    return {location.uri(),
            SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX | SQLite::OPEN_URI};
  } catch (const SQLite::Exception& error) {
    throw BadInput("cannot open {}: {}", file.string(), error.what());
  }
}

/// SQLite's own handler backs off to 100 ms, and would sleep through a bulk writer's pauses.
int wait_for_lock(void* patience, int polls) {
  std::this_thread::sleep_for(kPoll);
  return polls * kPoll < *static_cast<Seconds*>(patience) ? 1 : 0;
}

}  // namespace

Database::Database(const std::filesystem::path& file, Store::Use use)
    : name_(file.string()),
      patience_(use == Store::Use::person ? 2 : 60),
      location_(file),
      connection_(connect_to(file, location_, use)) {
  sqlite3_busy_handler(connection_.getHandle(), wait_for_lock, &patience_);
  define_seal(connection_);
  leave_untouched(true);
  try {
    const int found = format();
    leave_untouched(false);
    if (use == Store::Use::existing) require_sound();
    connection_.exec(use == Store::Use::bulk ? "PRAGMA synchronous = NORMAL"
                                             : "PRAGMA synchronous = FULL");
    connection_.exec("PRAGMA foreign_keys = ON");
    if (found == 0 || (found < kFormat && !must_exist(use))) upgrade();
  } catch (const SQLite::Exception& error) {
    explain(error, "write");
  }
}

void Database::upgrade() {
  // Two programs that make the file at once get "busy" here without the handler being asked.
  for (int polls = 0; format() == 0 &&
                      connection_.tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY &&
                      wait_for_lock(&patience_, polls) != 0;) {
    polls += 10;
  }
  transaction([&] {
    for (const char* step : std::span(kSteps).subspan(format())) connection_.exec(step);
    connection_.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                 kApplicationId, kFormat));
  });
}

void Database::explain(const SQLite::Exception& error, std::string_view verb) const {
  location_.require_unchanged();
  const int code = error.getErrorCode() & 0xFF;
  if (code == SQLITE_BUSY) throw StoreLocked(name_ + " is locked by another program");
  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) {
    throw BadInput("{} is not a Yoke results file, or is damaged ({})", name_, error.what());
  }
  const char* advice =
      code == SQLITE_IOERR ? "; is the disk full?"
      : code == SQLITE_READONLY
          ? "; you need permission to write to it, to its folder, and to its -wal and -shm files"
          : "";
  throw std::runtime_error(fmt::format("cannot {} {}: {}{}", verb, name_, error.what(), advice));
}

void Database::leave_untouched(bool leave) {
  sqlite3_db_config(connection_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, leave ? 1 : 0,
                    nullptr);
}

void Database::require_sound() {
  if (sound_) return;
  leave_untouched(true);
  std::future<std::optional<std::string>> changed;
  if (format() >= kFirstSealedFormat) changed = std::async(broken_seal, location_.uri());
  if (connection_.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
    location_.require_unchanged();
    throw BadInput(
        "{} is damaged, and was left as it is; go back to a copy, or save what remains "
        "with the command .recover of sqlite3",
        name_);
  }
  if (const auto trial = changed.valid() ? changed.get() : std::nullopt) {
    throw BadInput(
        "{} is damaged, and was left as it is: {} has changed since it was stored; go back to a "
        "copy, or see docs/limits.md",
        name_, *trial);
  }
  leave_untouched(false);
  sound_ = true;
}

int Database::format() {
  SQLite::Statement header(connection_,
                           "SELECT application_id, user_version, (SELECT count(*) FROM "
                           "sqlite_master) FROM pragma_application_id, pragma_user_version");
  header.executeStep();
  const int owner = header.getColumn(0);
  const int found = header.getColumn(1);
  if (owner == 0 && header.getColumn(2).getInt() == 0) return 0;
  if (owner != kApplicationId || found < 1) throw BadInput("{} is not a Yoke results file", name_);
  if (found > kFormat) {
    throw BadInput("{} has format {}, from a newer Yoke; this one reads up to format {}", name_,
                   found, kFormat);
  }
  return found;
}

void Database::transaction(const std::function<void()>& writes) {
  try {
    require_sound();
    connection_.exec("BEGIN IMMEDIATE");
    writes();
    connection_.exec("COMMIT");
  } catch (const SQLite::Exception& error) {
    connection_.tryExec("ROLLBACK");
    explain(error, "write");
  } catch (...) {
    connection_.tryExec("ROLLBACK");
    throw;
  }
}

Store::Store(const std::filesystem::path& file, Use use)
    : file_(file), database_(std::make_unique<Database>(file, use)) {}

Store::~Store() = default;

}  // namespace yoke
