// Running programs, in a scratch folder.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "stimuli/units.hpp"

namespace yoke::rig {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

struct Exit {
  int status = 0;  ///< 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
  Seconds wall{};
  Seconds cpu{};
  double peak_mb = 0;
};

/// Killed with the object, if it is still running.
class Process {
 public:
  /// `environment` holds NAME=VALUE additions. DISPLAY is never inherited.
  Process(const Words& command, const std::filesystem::path& folder, const Words& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  int id() const { return id_; }
  Instant started() const { return started_; }
  bool running();
  void signal(int number);

  /// Kills it if it takes longer than `patience`.
  Exit wait(Seconds patience = Seconds{120});

  /// What it has written to standard output, and to standard error, so far.
  std::string output() const;
  std::string errors() const;

 private:
  bool reap(int options);

  int id_ = -1;
  int out_ = -1;
  int err_ = -1;
  Instant started_;
  std::optional<Exit> exit_;
};

/// A new temporary folder, removed with the object.
class Folder {
 public:
  Folder();
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view text) const;
  std::string read(const std::string& name) const;

  /// Runs the real program here, to its end.
  Exit yoke(const Words& arguments) const;

  /// The same, throwing if it fails.
  Exit must(const Words& arguments) const;

  /// Each row of a query on `db`, with "|" between its columns.
  Words rows(const std::string& sql, const std::string& db = "results.db") const;
  double number(const std::string& sql, const std::string& db = "results.db") const;

 private:
  std::filesystem::path path_;
};

/// The command line for the real program.
Words yoke_command(const Words& arguments);

/// Polls until `condition` holds. Returns whether it did in time.
bool eventually(const std::function<bool()>& condition, Seconds patience = Seconds{20});

inline void sleep_ms(double ms) { std::this_thread::sleep_for(Milliseconds{ms}); }

}  // namespace yoke::rig
