#include "tests/rig/lab.hpp"

#include <fmt/format.h>

#include <csignal>
#include <utility>

#include "tests/rig/reader.hpp"

namespace yoke::rig {
namespace {

/// The server picks a free display, and prints its number when it is ready.
std::string display_of(Process& server) {
  if (!eventually([&] { return server.output().ends_with('\n'); })) {
    throw std::runtime_error("Xvfb did not start: " + server.wait({}).err);
  }
  return fmt::format(":{}", std::stoi(server.output()));
}

}  // namespace

Lab::Lab(const LabSettings& settings)
    : server(Words{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-shmem",
                   "-fakescreenfps", std::to_string(settings.hz), "-screen", "0",
                   settings.size + "x24"} +
                 settings.more_server_options,
             folder.path()),
      display(display_of(server)),
      photodiode(display, server.errors(), settings.keep),
      robot(display) {
  std::signal(SIGPIPE, SIG_IGN);  // Some tests kill the server.
  folder.write("rig.toml",
               "width_cm = 40\ndistance_cm = 40\ngamma = 2.2\nphotodiode = true\nvirtual = true\n");
}

Lab::~Lab() {
  program_.reset();
  server.signal(SIGTERM);  // So that it removes its socket.
  server.wait(Seconds{5});
}

void Lab::add_to_rig(const std::string& lines) const {
  folder.write("rig.toml", folder.read("rig.toml") + lines);
}

Process& Lab::start(const Words& command, const Words& environment) {
  program_.reset();
  seen_ = photodiode.count();
  lit_ = false;
  // SDL, D-Bus and the GL driver leave a few blocks at exit. The soak looks for growth instead.
  return program_.emplace(command, folder.path(),
                          Words{"DISPLAY=" + display, "LSAN_OPTIONS=detect_leaks=0"} + environment);
}

Process& Lab::run(const std::string& experiment, const Words& options, const Words& environment) {
  return start(yoke_command(Words{"run", experiment, "--subject", "R1"} + options), environment);
}

Words Lab::on_monitor(const std::string& behaviour) const {
  folder.write("rig.toml", "width_cm = 40\ndistance_cm = 40\nphotodiode = true\n");
  return preload("stand_in_monitor") + Words{"MONITOR=" + behaviour};
}

std::optional<Reading> Lab::next_trial(Seconds patience) {
  std::optional<Reading> onset;
  Instant tapped = now();
  eventually(
      [&] {
        for (const Reading& reading : photodiode.readings(seen_)) {
          ++seen_;
          // The last program's frame may still have been on its way.
          if (reading.time < program_->started()) continue;
          const bool was_lit = std::exchange(lit_, reading.lit);
          if (reading.lit && !was_lit) onset = reading;
          if (onset) return true;
        }
        if (now() - tapped > Milliseconds{200}) tapped = robot.tap(kSpace);
        return !program_->running();
      },
      patience);
  if (onset) robot.take_in_the_light();
  return onset;
}

std::string Lab::answer_letters(int trials) {
  std::string letters;
  while (std::ssize(letters) < trials) {
    const auto trial = next_trial();
    if (!trial) break;
    letters += read_letter(*trial->capture, middle_mark(*trial->capture));
    robot.tap(letters.back());
  }
  return letters;
}

Words with_flags(const Lab& lab, std::string_view columns) {
  return lab.folder.rows(
      fmt::format("SELECT {}, replace(replace(flags, 'mistimed:ask,', ''), 'mistimed:ask', '') "
                  "FROM responses ORDER BY trial_index",
                  columns));
}

Words preload(std::string_view library) {
  return {fmt::format("LD_PRELOAD={}/lib{}.so", PRELOAD_FOLDER, library),
          "ASAN_OPTIONS=verify_asan_link_order=0"};
}

Words quick_crowding() {
  return {"--set", "practice.repeats=0",
          "--set", "event.fixation.ms=50",
          "--set", "event.letters.ms=50",
          "--set", "event.blank.ms=20",
          "--set", "gap_ms=20"};
}

}  // namespace yoke::rig
