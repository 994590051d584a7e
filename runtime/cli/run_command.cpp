// run.
#include <algorithm>
#include <csignal>

#include "runtime/cli/commands.hpp"
#include "runtime/cli/common.hpp"
#include "runtime/cli/rig_report.hpp"
#include "runtime/cli/rig_suits.hpp"
#include "runtime/cli/run_desk.hpp"
#include "runtime/engine/preview.hpp"
#include "runtime/engine/summary.hpp"
#include "runtime/presenter/presenter.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// A resumed run keeps its stored experiment, so options that would change it cannot be honoured.
void require_same_experiment(const Experiment& asked, const Experiment& stored, bool by_options) {
  if (asked.fingerprint == stored.fingerprint && asked.design.repeats == stored.design.repeats) {
    return;
  }
  if (by_options) {
    throw BadInput(
        "that run began with other settings; to resume it, leave out --set, --conditions "
        "and --repeats");
  }
  fmt::print(stderr, "The run goes on with the settings that it began with.\n");
}

Rig stand_in_rig(const Screen& nominal) {
  fmt::print(stderr,
             "No rig file: the window stands for a screen {:g} cm wide at {:g} cm, so sizes "
             "in degrees are not true.\n",
             nominal.width.value, nominal.distance.value);
  return {.name = "none", .width = nominal.width, .distance = nominal.distance};
}

void print_unmarked(PersonRun& person) {
  const std::map<int, Mark> marks = person.store().marks(person.run().id);
  const auto unmarked = std::ranges::count_if(person.store().utterances(person.run().id),
                                              [&](int index) { return !marks.contains(index); });
  if (unmarked > 0) fmt::print("Unmarked answers: {}. Mark them with `yoke score`.\n", unmarked);
}

/// The microphone and the experimenter's keys, for a run whose answers are spoken.
class VoiceDesk {
 public:
  VoiceDesk(const Rig& rig, PersonRun& person, Presenter& presenter, Kind kind)
      : microphone_(rig.microphone, rig.microphone_delay.value_or(Milliseconds{})),
        marks_([&person](int index, const MarkKey& mark) {
          person.mark(index, mark.verdict);
          fmt::print(stderr, "  Trial {} is marked {}.\n", index, mark.meaning);
        }) {
    fmt::print(stderr, "Microphone: {}; {}\nWaiting for a word from the subject.\n",
               microphone_.name(),
               rig.microphone_delay
                   ? fmt::format("delay {:g} ms", rig.microphone_delay->count())
                   : "its delay is not measured, and adds to every RT (see `yoke rig microphone`)");
    const double over_room_db = presenter.listen_with(microphone_, marks_);
    fmt::print(stderr, "The voice peaks {:.0f} dB over the room.\n", over_room_db);
    if (over_room_db < kClearVoiceDb) {
      const std::string fault = fmt::format(
          "under {:g} dB, soft starts such as f and h are timed late; bring the microphone closer, "
          "or quieten the room",
          kClearVoiceDb);
      if (kind == Kind::human) throw RunStopped(fmt::format("the voice is too faint: {}", fault));
      fmt::print(stderr, "Warning: {}.\n", fault);
    }
    fmt::print(stderr, "Mark each answer before the next picture, in the subject's window: {}.\n",
               mark_key_legend());
  }

  void store_marks() { marks_.write(); }

  void on_stored(const Attempt& attempt) {
    store_marks();
    if (!marks_.trial_stored(attempt.index)) return;
    fmt::print(stderr, "Trial {}: {}{}\n", attempt.index, attempt.expected.value_or("(anything)"),
               attempt.rt ? "" : "   (the voice key did not fire)");
    store_marks();
  }

 private:
  static constexpr double kClearVoiceDb = 30;

  Microphone microphone_;
  LiveMarks marks_;
};

Directions directions_for(const Step& step, bool with_markers) {
  const Condition condition = condition_from_json(step.attempt.condition);
  Directions directions{step.attempt.block};
  for (const EventPlan* event : step.events) {
    const int code = with_markers ? event->marker_code(condition) : 0;
    directions.intervals.push_back(
        {make_marker(code, step.attempt.index, event->name), event->gaze});
  }
  return directions;
}

/// Refuses a display or a rig that will not do, and connects the devices.
void prepare(Stage& stage, const Rig& rig, const Experiment& experiment, bool pilot) {
  fmt::print(stderr, "{}", display_report(stage));
  if (!pilot) require_sound_display(stage.check());
  for (const DisplayFault& fault : stage.check().faults) {
    fmt::print(stderr, "Warning: {}.\n", fault.message);
  }
  require_rig_suits(rig, experiment, stage.screen(), pilot);
  stage.encode_with(rig.curves(experiment.white_cd_m2), rig.dither);
  stage.connect(rig);
  for (const std::string& name : stage.device_names()) fmt::print(stderr, "Found {}.\n", name);
  if (stage.eyes() != nullptr && std::ranges::all_of(experiment.events, [](const EventPlan& event) {
        return event.gaze == GazeRule::free;
      })) {
    fmt::print(stderr, "No event has a gaze rule, so gaze is stored but not enforced.\n");
  }
}

void conduct(PersonRun& person, Presenter& presenter, RunDesk& desk, VoiceDesk* voice, int trials,
             const PersonRun::Waiting& waiting) {
  const auto print_summary = [&] {
    fmt::print("{}", summary_text(summarise(person.store(), person.experiment(), person.run()),
                                  person.run()));
    if (voice != nullptr) print_unmarked(person);
  };
  person.on_stored = [&](const Attempt& attempt) {
    if (voice != nullptr) voice->on_stored(attempt);
    desk.trial_stored(attempt);
  };
  try {
    person.conduct(presenter, trials, waiting);
    presenter.take_leave();
    desk.close(person.run().finished ? "Finished"
                                     : "Stopped: that is as many trials as were asked for");
  } catch (const RunStopped& stop) {
    if (stop.chosen) fmt::print(stderr, "Stopped: {}.\n", stop.what());
    if (voice != nullptr) voice->store_marks();
    desk.close(fmt::format("Stopped: {}", stop.what()));
    print_summary();
    if (stop.chosen) return;
    throw;
  } catch (const std::exception& error) {
    desk.status(fmt::format("Stopped: {}", error.what()));
    print_summary();
    throw;
  }
  print_summary();
}

void run_command(const Common& common, Booking booking, bool pilot, const DeskOptions& options) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed terminal or X connection must not end a commit.
  booking.subject = observer_id(booking.subject, "--subject");
  booking.seed = common.seed;
  const Experiment asked = common.load(Audience::people);
  const std::optional<Rig> found = find_rig(common);
  if (!found && !pilot) refuse_without_rig();

  PersonRun person(common.db, asked, booking);
  const Experiment& experiment = person.experiment();
  require_same_experiment(asked, experiment, common.experiment.changes_anything());
  DeskPlan plan(options, common);
  const Rig rig = found ? *found : stand_in_rig(experiment.screen);
  const Kind kind = pilot || rig.is_virtual ? Kind::pilot : Kind::human;
  const bool spoken = experiment.question.by == Answering::voice;
  if (spoken && kind == Kind::human && !rig.microphone_delay) {
    throw BadInput(
        "the microphone's delay would add to every RT, and the rig file does not give it; run "
        "`yoke rig microphone`, or write microphone_delay_ms = 0 there if only differences matter");
  }
  Stage stage(rig,
              !pilot  ? Sitting::full_screen
              : found ? Sitting::pilot
                      : Sitting::pilot_without_rig,
              experiment.background);
  prepare(stage, rig, experiment, pilot);

  Presenter presenter(stage, experiment.background);
  if (rig.tones) presenter.sound_feedback();
  std::optional<VoiceDesk> voice;
  try {
    if (spoken) voice.emplace(rig, person, presenter, kind);
  } catch (const RunStopped& stop) {
    if (!stop.chosen) throw;
    fmt::print(stderr, "Stopped: {}.\n", stop.what());
    return;
  }
  const auto waiting = [&](std::string_view reason) {
    fmt::print(stderr, "Waiting: {}.\n", reason);
    presenter.announce("Please wait: the results file is busy.");
  };
  person.begin({kind, stage.screen(), rig.name, rig.text, rig.gamma,
                std::string(stage.frames().clock_name())},
               waiting);
  fmt::print(stderr, "\n{}\n", timing_table(experiment, person.run().screen));
  person.on_next = [&](const Step& step) {
    presenter.direct(directions_for(step, stage.markers() != nullptr));
  };
  RunDesk desk(plan, rig, stage, person);
  conduct(person, presenter, desk, voice ? &*voice : nullptr, common.trials, waiting);
}

}  // namespace

void add_run(Command command) {
  auto& common = command.keep<Common>();
  auto& booking = command.keep<Booking>();
  auto& pilot = command.keep<bool>();
  command.option("--subject", "ID", booking.subject, "The subject's id").required();
  command.option("--visit", "N", booking.visit, "The visit's number (default: the next)")
      .within(1, 1'000'000);
  command
      .option("--group", "N", booking.group, "The counterbalancing group (default: the emptiest)")
      .within(1, kNoLimit);
  command.option("--rig", "FILE", common.rig, "The rig file (default rig.toml)");
  command.flag("--resume", booking.resume, "Continue an unfinished visit at its next trial");
  command.flag("--pilot", pilot, "Run in a window whatever the timing; never pools with people");
  auto& desk = command.keep<DeskOptions>();
  desk.add_to(command);
  common.add_design(command);
  common.add_trials(command);
  common.add_db(command);
  command.examples(
      {"yoke run crowding --subject S01", "yoke run crowding --subject me --pilot --trials 20"});
  command.on_run([&] { run_command(common, booking, pilot, desk); });
}

}  // namespace yoke
