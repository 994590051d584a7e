#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>

#include "results/store/store.hpp"
#include "runtime/devices/realtime.hpp"
#include "stimuli/random.hpp"
#include "tests/rig/lab.hpp"
#include "tests/rig/scenarios.hpp"

namespace yoke::rig {
namespace {

constexpr std::array kDurations{1, 2, 3, 10, 12};

/// Each event has a grey of its own at the centre of the screen.
int grey_of(int position) { return 40 * (position + 1); }

/// How long the photodiode saw `grey`, the time that it did so nearest to `onset`.
Seconds seen_for(const std::vector<Reading>& changes, int grey, Instant onset) {
  Seconds best_error{0.2};
  Seconds duration{};
  for (std::size_t i = 0; i + 1 < changes.size(); ++i) {
    const Seconds error = std::chrono::abs(changes[i].time - onset);
    if (changes[i].centre != grey || error > best_error) continue;
    best_error = error;
    duration = changes[i + 1].time - changes[i].time;
  }
  return duration;
}

void stall_at_random(Process& program, Process& server) {
  Random random(hash_of("stalls"));
  while (program.running()) {
    std::this_thread::sleep_for(Milliseconds(random.below(500)));
    Process& victim = random.below(2) == 0 ? program : server;
    victim.signal(SIGSTOP);
    std::this_thread::sleep_for(Milliseconds(3 + random.below(58)));
    victim.signal(SIGCONT);
  }
}

}  // namespace

std::string flashes(int trials) {
  std::string toml = fmt::format(
      "name = 'flashes'\nbackground = 0\ngap_ms = 30\n"
      "question = {{ options = ['a', 'b'] }}\ndesign = {{ repeats = {}, repeat_invalid = false "
      "}}\n",
      trials);
  for (int i = 0; i < std::ssize(kDurations); ++i) {
    toml += fmt::format(
        "[[event]]\nname = 'e{}'\nframes = {}\ntimed = {}\n"
        "show = {{ kind = 'disc', size_deg = 5, luminance = {} }}\n",
        i, kDurations[i], i == 0, std::pow(grey_of(i) / 255.0, 2.2));
  }
  return toml;
}

Agreement check_durations(int hz, int trials, Disturbance disturbance,
                          const std::string& late_monitor) {
  Lab lab({.hz = hz, .keep = Photodiode::Keep::nothing});
  const std::string experiment = lab.folder.write("flashes.toml", flashes(trials));
  Process& program = late_monitor.empty() ? lab.run(experiment)
                                          : lab.run(experiment, {"--pilot"},
                                                    lab.on_monitor(late_monitor) + Words{"LATE=1"});
  lab.next_trial();
  {
    std::vector<std::jthread> load;
    std::optional<Process> simulation;
    if (disturbance != Disturbance::none) {
      simulation.emplace(
          yoke_command({"simulate", "crowding", "--model", "poder", "--subjects", "9999"}),
          lab.folder.path());
      while (load.size() < std::thread::hardware_concurrency()) {
        load.emplace_back([](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
          }
        });
      }
    }
    if (disturbance == Disturbance::stalls) stall_at_random(program, lab.server);
    const Exit exit = program.wait(Seconds{30.0 + trials});
    if (exit.status != 0) throw std::runtime_error("the run failed: " + exit.err);
  }
  return agreement_on_flashes(lab, hz);
}

Agreement agreement_on_flashes(const Lab& lab, int hz) {
  std::vector<Reading> changes = lab.photodiode.readings();
  changes.erase(std::ranges::unique(changes, {}, &Reading::centre).begin(), changes.end());
  Store store(lab.folder / "results.db", Store::Use::existing);
  Agreement agreement;
  for (const Attempt& attempt :
       store.attempts(lab.folder.rows("SELECT run_id FROM runs WHERE kind = 'pilot'").at(0))) {
    for (const EventRecord& event : attempt.events) {
      const long seen =
          std::lround(seen_for(changes, grey_of(event.position), event.shown.onset).count() * hz);
      const bool same = seen == event.shown.frames.value;
      const bool wrong = seen != kDurations.at(event.position);
      const bool flagged =
          !attempt.valid && std::ranges::count(attempt.flags, "mistimed:" + event.name) == 1;
      ++agreement.events;
      agreement.same_count += same ? 1 : 0;
      agreement.wrong += wrong ? 1 : 0;
      agreement.flagged += flagged ? 1 : 0;
      agreement.needless += flagged && !wrong ? 1 : 0;
      if (flagged || (same && !wrong)) continue;
      ++agreement.unflagged;
      std::string around;
      for (const Reading& change : changes) {
        const Milliseconds since = change.time - event.shown.onset;
        if (since > Milliseconds{-100} && change.time < event.shown.offset + Milliseconds{100}) {
          around += fmt::format(" {} at {:.2f};", change.centre, since.count());
        }
      }
      agreement.details.push_back(fmt::format(
          "{} Hz, grey {}: logged {:.2f} ms, flags [{}]; seen:{}", hz, grey_of(event.position),
          Milliseconds(event.shown.offset - event.shown.onset).count(),
          fmt::join(attempt.flags, ","), around));
    }
  }
  return agreement;
}

std::vector<Milliseconds> rt_errors(int trials, Milliseconds display_lag) {
  Lab lab({.keep = Photodiode::Keep::nothing});
  lab.add_to_rig(fmt::format("display_lag_ms = {}\n", display_lag.count()));
  Process& program =
      lab.run("crowding", quick_crowding() + Words{"--trials", std::to_string(trials)});
  std::vector<Milliseconds> errors;
  std::jthread([&] {
    become_realtime(10);  // So that nothing comes between the robot's stamp and its press.
    Random random(hash_of("delays"));
    while (const auto trial = lab.next_trial()) {
      std::this_thread::sleep_for(
          Milliseconds(20 + static_cast<double>(random.below(20'000)) / 100));
      errors.emplace_back(trial->time - lab.robot.tap('d'));
    }
  }).join();
  program.wait();
  const Words logged = lab.folder.rows("SELECT rt_ms FROM responses ORDER BY trial_index");
  for (std::size_t i = 0; i < errors.size(); ++i) {
    errors[i] += Milliseconds{std::stod(logged.at(i))};
  }
  return errors;
}

std::string drifting_gabors(int frames) {
  const Screen screen{1024, 768, Centimetres{40}, Centimetres{40}};
  std::string toml = fmt::format(
      "name = 'gabors'\nquestion = {{ options = ['a', 'b'] }}\ndesign = {{ repeat_invalid = false "
      "}}\n"
      "[[event]]\nname = 'drift'\nframes = {}\ntimed = true\nshow = [\n",
      frames);
  for (int i = 0; i < 49; ++i) {
    const int x = 512 + (i % 7 - 3) * 106;
    const int y = 384 + (i / 7 - 3) * 106;
    const Point centre = screen.to_degrees({Pixels(x), Pixels(y)});
    // Degrees grow towards the edges; this size gives each patch 96 x 96 px in area.
    const Point across = screen.to_degrees({Pixels(x + 1), Pixels(y)}) - centre;
    const Point down = screen.to_degrees({Pixels(x), Pixels(y + 1)}) - centre;
    const double size = 96 * std::sqrt(length(across).value * length(down).value);
    toml += fmt::format(
        "{{ kind = 'gabor', x_deg = {}, y_deg = {}, size_deg = {}, sigma_deg = {}, period_deg = "
        "{}, orientation_deg = {}, drift_hz = 4 }},\n",
        centre.x.value, centre.y.value, size, size / 6, size / 4, i * 37);
  }
  return toml + "]\n";
}

}  // namespace yoke::rig
