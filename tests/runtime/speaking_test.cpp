#include <csignal>

#include "results/store/store.hpp"
#include "runtime/presenter/rig.hpp"
#include "runtime/voice/bands.hpp"
#include "runtime/voice/waveform.hpp"
#include "tests/check.hpp"
#include "tests/rig/voice_scenarios.hpp"

namespace yoke::rig {
namespace {

/// Trials of a second to speak in, with no picture that could be late.
std::string speak_now(const Lab& lab, int trials) {
  return lab.folder.write(
      "speak.toml",
      fmt::format("name = 'speak'\ngap_ms = 1200\n"
                  "design = {{ repeats = {}, repeat_invalid = false }}\n"
                  "question = {{ by = 'voice', options = ['cat', 'dog'], expected = 'cat' }}\n"
                  "[[event]]\nname = 'ask'\ntimed = true\nuntil = 'response'\nms = 1000\n",
                  trials));
}

Utterance utterance(const Lab& lab, int index) {
  Store store(lab.folder / "results.db", Store::Use::existing);
  return store.utterance(store.runs("").at(0).id, index).value();
}

/// When its sound first passes ten times the RMS of the booth's noise.
double first_sound_ms(const Utterance& heard) {
  const auto loud = std::ranges::find_if(heard.samples, [](int x) { return std::abs(x) > 300; });
  return (heard.start + duration_of(loud - heard.samples.begin(), heard.rate)).count();
}

TEST_CASE("A robot that speaks completes a priming run, and is marked as it goes", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  Booth booth({.delay = Milliseconds{80}, .fast_ppm = 200});
  lab.folder.write("rig.toml",
                   lab.folder.read("rig.toml") + "microphone = 'Boo'\nmicrophone_delay_ms = 80\n");
  const std::vector<Wave> words{spoken("cake"), spoken("bus"), spoken("arrow")};
  Process& program = run_aloud(lab, booth, "priming", quick_priming(3));
  const std::vector<Milliseconds> rts = answer_all_aloud(lab, booth, words, "12.131");
  const Exit exit = program.wait();
  INFO(exit.err);
  REQUIRE(exit.status == 0);
  CHECK(lab.folder.rows("SELECT finished FROM runs") == Words{"1"});
  CHECK(lab.folder.rows("SELECT response, correct, instr(flags, 'voice_key_error') > 0 "
                        "FROM responses ORDER BY trial_index") ==
        Words{"|1|0", "|0|0", "||0", "|1|0", "||1", "|1|0"});
  CHECK(exit.err == Mentions{lab.folder.rows("SELECT expected FROM responses").at(0)});
  CHECK(exit.err != Mentions{"attended"});

  std::vector<double> errors;
  for (int i = 0; i < std::ssize(rts); ++i) {
    const double rt =
        lab.folder.number(fmt::format("SELECT rt_ms FROM responses WHERE trial_index = {}", i));
    errors.push_back(std::abs(rt - rts[i].count()));
    const Utterance heard = utterance(lab, i);
    CHECK(heard.start < Milliseconds{-200});
    CHECK(first_sound_ms(heard) == Approx(rt).margin(5));
  }
  std::ranges::sort(errors);  // The photodiode is a process too, and is sometimes late.
  CHECK(errors.at(3) < 5);
}

TEST_CASE("A word under way is an anticipation, a late one a timeout, and both are kept",
          "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  Booth booth;
  const Wave cat = spoken("cat");
  const Wave mumble = spoken("mamamama");
  Process& program = run_aloud(lab, booth, speak_now(lab, 3), {});
  const Instant first = lab.next_trial().value().time;
  Random random(hash_of("click"));
  booth.say(click(Click::key_press, random), first + Milliseconds{500});
  booth.say(cat, first + Milliseconds{1200});
  booth.say(mumble, first + Milliseconds{2000});
  lab.next_trial();
  const Milliseconds rt = answer_aloud(lab, booth, cat).value();
  REQUIRE(program.wait().status == 0);

  CHECK(with_flags(lab, "rt_ms IS NULL, correct") ==
        Words{"1||timeout", "1||anticipation,timeout", "0||"});
  const Milliseconds word = duration_of(std::ssize(cat), kSpeechRate);
  CHECK(end_of(utterance(lab, 0)) > Milliseconds{1200} + word);
  CHECK(end_of(utterance(lab, 2)) > rt + word);
  CHECK(lab.folder.number("SELECT offset_s - onset_s FROM events WHERE trial_index = 2") <
        Seconds(rt + word).count());
}

TEST_CASE("Sound that is lost before a word spoils its trial", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  Booth booth;
  const Wave cat = spoken("cat");
  Process& program = run_aloud(lab, booth, speak_now(lab, 1), {"--trials", "1"});
  const Instant onset = lab.next_trial().value().time;
  booth.lose(Milliseconds{100});
  booth.say(cat, onset + Milliseconds{600});
  program.wait();
  CHECK(with_flags(lab, "valid") == Words{"0|sound_lost"});
}

TEST_CASE("A missing or dead microphone fails before the run is stored", "[window]") {
  struct Fault {
    int status;
    std::string message;
    Lab lab{LabSettings{}};
    Booth booth{BoothSettings{}};
    Process* program = nullptr;
  };
  // All at once, since two of them wait a while for a word.
  std::array<Fault, 4> faults{{{1, "no microphone can be opened"},
                               {2, "microphone = \"Booth\""},
                               {1, "only silence"},
                               {1, "no voice"}}};
  auto& [absent, misnamed, muted, hissing] = faults;
  absent.booth.server.wait({});
  misnamed.lab.folder.write("rig.toml",
                            misnamed.lab.folder.read("rig.toml") + "microphone = 'USB'");
  muted.booth.mute();
  for (Fault& fault : faults) {
    fault.program = &fault.lab.run(speak_now(fault.lab, 1), {}, fault.booth.environment());
  }
  CHECK_FALSE(hissing.lab.next_trial());  // Space does not get past the check.
  for (const Fault& fault : faults) {
    CHECK(fault.program->wait().status == fault.status);
    CHECK(fault.program->wait().err == Mentions{fault.message});
    CHECK(fault.lab.folder.number("SELECT count(*) FROM runs") == 0);
  }
}

TEST_CASE("A person's spoken run needs the microphone's delay, and a clear voice", "[window]") {
  Lab lab({.size = "640x480", .keep = Photodiode::Keep::nothing});
  Booth booth({.snr_db = 14});
  const Words environment = lab.on_monitor("oml");
  const Exit unmeasured = lab.run(speak_now(lab, 1), {}, environment).wait();
  CHECK(unmeasured.status == 2);
  CHECK(unmeasured.err == Mentions{"yoke rig microphone"});

  lab.add_to_rig("microphone_delay_ms = 0\n");
  const Exit faint = run_aloud(lab, booth, speak_now(lab, 1), {}, environment).wait();
  CHECK(faint.status == 1);
  CHECK(faint.err == Mentions{"too faint"});
  CHECK(lab.folder.number("SELECT count(*) FROM runs") == 0);
}

TEST_CASE("After three silent trials a word is asked for, and marks are taken meanwhile",
          "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  Booth booth;
  const Wave hello = spoken("hello");
  Process& program = run_aloud(lab, booth, speak_now(lab, 9),
                               {"--set", "gap_ms=400", "--set", "event.ask.ms=200"});
  for (int i = 0; i < 3; ++i) REQUIRE(lab.next_trial());
  CHECK_FALSE(lab.next_trial(Seconds{1.5}));
  lab.robot.tap('2');
  CHECK(eventually([&] {
    return lab.folder.rows("SELECT trial_index FROM responses WHERE NOT correct") == Words{"2"};
  }));
  booth.say(hello, now() + Milliseconds{200});
  CHECK(lab.next_trial());
  program.signal(SIGTERM);
  CHECK(program.wait().out == Mentions{"yoke score"});
}

TEST_CASE("A microphone that dies stops the run, and its trials and marks stay", "[window]") {
  const bool muted = GENERATE(true, false);
  Lab lab({.keep = Photodiode::Keep::nothing});
  Booth booth;
  const Wave cat = spoken("cat");
  Process& program = run_aloud(lab, booth, speak_now(lab, 9), {});
  answer_aloud(lab, booth, cat);
  sleep_ms(1000);
  lab.robot.tap('1');
  lab.next_trial();
  muted ? booth.mute() : booth.server.signal(SIGKILL);
  const Exit exit = program.wait();
  CHECK(exit.status == 1);
  CHECK(exit.err == Mentions{muted ? "has gone silent" : "has been disconnected"});
  CHECK(exit.out == Mentions{"--resume"});
  CHECK(lab.folder.rows("SELECT correct, rt_ms > 0 FROM responses") == Words{"1|1"});
}

TEST_CASE("A pair that is interrupted or killed is void, and is never shown again", "[window]") {
  const std::string end = GENERATE("paused", "killed");
  INFO(end);
  Lab lab({.keep = Photodiode::Keep::nothing});
  Booth booth;
  const Wave cat = spoken("cat");
  Process* program = &run_aloud(lab, booth, "priming", quick_priming(2));
  lab.next_trial();
  if (end == "paused") {
    lab.robot.tap(kEscape);
  } else {
    program->signal(SIGKILL);
    program->wait();
    program = &run_aloud(lab, booth, "priming", {"--resume"});
  }
  const std::size_t shown = answer_all_aloud(lab, booth, {cat}, ".").size();
  REQUIRE(program->wait().status == 0);
  CHECK(shown == 3);
  CHECK(lab.folder.rows("SELECT count(*), count(DISTINCT expected) FROM responses") ==
        Words{"4|2"});
  CHECK(lab.folder.rows("SELECT valid, rt_ms FROM responses WHERE trial_index = 0") == Words{"0|"});
  CHECK(lab.folder.rows("SELECT valid, instr(flags, 'void') > 0 FROM responses "
                        "WHERE trial_index = 1") == Words{"0|1"});
}

TEST_CASE("rig microphone finds a known delay, and changes only its line of the rig file",
          "[commands]") {
  const Folder folder;
  const std::string before = "width_cm = 40  # by tape\ndistance_cm = 40\n";
  folder.write("rig.toml", "microphone_delay_ms = 1\n" + before);
  const Booth booth({.delay = Milliseconds{120}});
  Booth deaf;
  deaf.mute();
  const std::string untouched = folder.read("rig.toml");
  folder.write("deaf.toml", untouched);
  Process failing(yoke_command({"rig", "microphone", "deaf.toml"}), folder.path(),
                  deaf.environment());
  const Exit exit =
      Process(yoke_command({"rig", "microphone"}), folder.path(), booth.environment()).wait();
  CHECK(failing.wait().err == Mentions{"heard 0 of 9"});
  CHECK(folder.read("deaf.toml") == untouched);
  INFO(exit.out << exit.err);
  CHECK(folder.read("rig.toml").starts_with(before));
  // The booth's loudspeaker adds a delay of its own, as a real one does.
  CHECK(load_rig(folder / "rig.toml").microphone_delay.value().count() == Approx(135).margin(17));
}

}  // namespace
}  // namespace yoke::rig
