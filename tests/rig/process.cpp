#include "tests/rig/process.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "stimuli/file.hpp"

namespace yoke::rig {
namespace {

std::string contents(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

std::string contents(int descriptor) {
  return contents(fmt::format("/proc/self/fd/{}", descriptor));
}

std::vector<char*> pointers(Words& words) {
  std::vector<char*> all;
  for (std::string& word : words) all.push_back(word.data());
  all.push_back(nullptr);
  return all;
}

/// Linux starts a child's peak memory at its parent's, which earlier work may have raised.
void forget_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.append_range(second);
  return first;
}

Process::Process(const Words& command, const std::filesystem::path& folder,
                 const Words& environment)
    : out_(memfd_create("out", MFD_CLOEXEC)), err_(memfd_create("err", MFD_CLOEXEC)) {
  forget_peak_memory();
  started_ = now();
  Words arguments = command;
  Words variables = environment;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("DISPLAY=")) variables.emplace_back(*variable);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out_, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err_, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  const int error = posix_spawnp(&id_, command.front().c_str(), &actions, nullptr,
                                 pointers(arguments).data(), pointers(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
}

Process::~Process() {
  signal(SIGKILL);
  reap(0);
  close(out_);
  close(err_);
}

bool Process::reap(int options) {
  int status = 0;
  rusage usage{};
  if (exit_ || wait4(id_, &status, options, &usage) != id_) return exit_.has_value();
  const auto seconds = [](timeval time) {
    return Seconds{std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec)};
  };
  exit_ = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
           contents(out_),
           contents(err_),
           now() - started_,
           seconds(usage.ru_utime) + seconds(usage.ru_stime),
           static_cast<double>(usage.ru_maxrss) / 1024};
  return true;
}

bool Process::running() { return !reap(WNOHANG); }

void Process::signal(int number) {
  if (running()) kill(id_, number);
}

Exit Process::wait(Seconds patience) {
  if (!eventually([&] { return !running(); }, patience)) signal(SIGKILL);
  reap(0);
  return *exit_;
}

std::string Process::output() const { return contents(out_); }

std::string Process::errors() const { return contents(err_); }

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "yoke-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), name);
  }
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, std::string_view text) const {
  write_file(path_ / name, text);
  return path_ / name;
}

std::string Folder::read(const std::string& name) const { return contents(path_ / name); }

Exit Folder::yoke(const Words& arguments) const {
  return Process(yoke_command(arguments), path_).wait(Seconds{900});
}

Exit Folder::must(const Words& arguments) const {
  Exit exit = yoke(arguments);
  if (exit.status == 0) return exit;
  throw std::runtime_error(fmt::format("yoke {} failed: {}", fmt::join(arguments, " "), exit.err));
}

Words Folder::rows(const std::string& sql, const std::string& db) const {
  const SQLite::Database database((path_ / db).string(), SQLite::OPEN_READWRITE, 10'000);
  Words all;
  for (SQLite::Statement query(database, sql); query.executeStep();) {
    Words cells(query.getColumnCount());
    for (int i = 0; i < query.getColumnCount(); ++i) cells[i] = query.getColumn(i).getString();
    all.push_back(fmt::format("{}", fmt::join(cells, "|")));
  }
  return all;
}

double Folder::number(const std::string& sql, const std::string& db) const {
  return std::stod(rows(sql, db).at(0));
}

Words yoke_command(const Words& arguments) { return Words{YOKE_PROGRAM} + arguments; }

bool eventually(const std::function<bool()>& condition, Seconds patience) {
  for (const Instant end = now() + patience; !condition();) {
    if (now() > end) return false;
    std::this_thread::sleep_for(Milliseconds{2});
  }
  return true;
}

}  // namespace yoke::rig
