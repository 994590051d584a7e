#include "tests/rig/voice_scenarios.hpp"

#include <fmt/format.h>

namespace yoke::rig {

Process& run_aloud(Lab& lab, Booth& booth, const std::string& experiment, const Words& options,
                   const Words& environment) {
  const Wave hello = spoken("hello");
  Process& program = lab.run(experiment, options, booth.environment() + environment);
  eventually([&] { return program.errors().contains("Waiting for a word") || !program.running(); });
  booth.say(hello, now() + Milliseconds{400});
  return program;
}

std::optional<Milliseconds> answer_aloud(Lab& lab, Booth& booth, const Wave& word,
                                         Milliseconds rt) {
  const auto trial = lab.next_trial();
  if (!trial) return {};
  const Instant at = std::max<Instant>(trial->time + rt, now() + Milliseconds{100});
  booth.say(word, at);
  std::this_thread::sleep_for(at - now());
  return at - trial->time;
}

Words quick_priming(int pairs) {
  return {"--set", "preset=reflection-short",
          "--set", "practice.repeats=0",
          "--set", "design.conditions=[{attention='attended'}]",
          "--set", fmt::format("design.repeats={}", pairs),
          "--set", "event.fixation.ms=100",
          "--set", "event.mask.ms=100",
          "--set", "gap_ms=1000"};
}

std::vector<Milliseconds> answer_all_aloud(Lab& lab, Booth& booth, const std::vector<Wave>& words,
                                           std::string_view marks) {
  Random random(hash_of("spoken delays"));
  std::vector<Milliseconds> rts;
  for (std::size_t i = 0;; ++i) {
    const Milliseconds planned{300 + static_cast<double>(random.below(2000)) / 10};
    const auto rt = answer_aloud(lab, booth, words[i % words.size()], planned);
    if (!rt) return rts;
    rts.push_back(*rt);
    if (marks[i % marks.size()] == '.') continue;
    // As a person would, once the word is over and the trial has been stored.
    std::this_thread::sleep_for(Milliseconds{850});
    lab.robot.tap(marks[i % marks.size()]);
  }
}

}  // namespace yoke::rig
