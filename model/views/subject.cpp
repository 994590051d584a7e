#include "model/views/subject.hpp"

#include <algorithm>

#include "model/views/training.hpp"
#include "stimuli/error.hpp"
#include "stimuli/random.hpp"

namespace yoke::views {
namespace {

constexpr Seconds kBetweenSights{0.1};

/// The mismatch of a wire with another number of vertices.
constexpr double kUnlike = 1e6;

struct Recogniser : Model {
  std::string name;
  Theory theory;
  Parameters parameters;

  Recogniser(std::string called, Theory by, Parameters values)
      : name(std::move(called)), theory(by), parameters(std::move(values)) {}

  std::unique_ptr<Observer> observer(Hash seed) override;
};

class Subject : public Observer {
 public:
  Subject(const Recogniser& model, Hash seed)
      : model_(&model),
        decision_{model.parameters.at("noise"), model.parameters.at("criterion"),
                  model.parameters.at("lapse")},
        seed_(seed) {}

  void study(const Briefing& briefing) override {
    const auto offered = [&] {
      return std::ranges::is_permutation(briefing.question.options, answers_);
    };
    answers_ = {"yes", "no"};
    if (offered()) return;
    answers_ = {"left", "right"};
    if (offered()) return;
    throw BadInput(
        "{} recognises a wire that it was trained on, and answers yes and no, or left and right; "
        "run it on `views`, or choose a model that reads pixels",
        model_->name);
  }

  Response respond(const Presentation& presentation) override {
    Random random(seed_.with(trials_++));
    learn_target(presentation);
    const auto timed = std::ranges::find_if(presentation.intervals, &Interval::timed);
    if (timed == presentation.intervals.end()) return {};

    const bool choosing = answers_[0] == "left";
    const auto wires = wires_in(*timed, {}, choosing ? 2 : 1);
    if (!mismatch_) {
      throw BadInput("{} was tested before any training; begin with an event that has study = true",
                     model_->name);
    }
    const double first = judge(wires.front(), random);
    const double second = choosing ? judge(wires.back(), random) : decision_.criterion;
    const bool lapsed = random.uniform() < decision_.lapse;
    return {.answer = answers_[lapsed ? random.below(2) : (first < second ? 0 : 1)],
            .detail = choosing ? fmt::format(R"({{"left":{:.4g},"right":{:.4g}}})", first, second)
                               : fmt::format(R"({{"mismatch":{:.4g}}})", first)};
  }

 private:
  std::vector<std::vector<Point>> wires_in(const Interval& interval, Frames frame,
                                           std::size_t wanted) const {
    auto wires = interval.landmarks(frame);
    if (wires.size() == wanted) return wires;
    throw BadInput(
        "{} works on the vertices of wires, and sees {} where it needs {}; show it wires, or "
        "choose a model that reads pixels",
        model_->name, wires.size(), wanted);
  }

  void learn_target(const Presentation& presentation) {
    const Frames step = std::max(Frames{1}, presentation.screen.frames(kBetweenSights));
    std::vector<std::vector<Point>> sights;
    for (const Interval& interval : presentation.intervals) {
      if (!interval.study) continue;
      for (Frames frame; frame < interval.frames.value_or(step); frame = frame + step) {
        sights.push_back(std::move(wires_in(interval, frame, 1).front()));
      }
    }
    if (sights.empty()) return;
    vertices_ = sights.front().size();
    if (std::ranges::any_of(sights, [&](const auto& sight) { return sight.size() != vertices_; })) {
      throw BadInput("{} learns one wire at a time; show the same one in each study event",
                     model_->name);
    }
    const Training training = gather(sights);
    radius_ = training.radius;
    mismatch_ = model_->theory(training.views, model_->parameters);
  }

  /// Nothing shows which end of a wire is its first, so the better reading counts.
  double judge(std::vector<Point> wire, Random& random) const {
    if (wire.size() != vertices_) return kUnlike;
    const Degrees noise = radius_ * decision_.noise;
    for (Point& vertex : wire) {
      vertex = vertex + Point{noise * random.normal(), noise * random.normal()};
    }
    const View view = view_of(wire, radius_);
    return std::min(mismatch_(view), mismatch_(reversed(view)));
  }

  const Recogniser* model_;
  Decision decision_;
  Hash seed_;
  std::array<std::string, 2> answers_;
  Mismatch mismatch_;
  std::size_t vertices_ = 0;
  Degrees radius_;
  int trials_ = 0;
};

std::unique_ptr<Observer> Recogniser::observer(Hash seed) {
  return std::make_unique<Subject>(*this, seed);
}

}  // namespace

std::vector<Parameter> parameters_with(Decision defaults, const std::vector<Parameter>& own) {
  std::vector<Parameter> all{
      {"noise", defaults.noise, 0, 1, "SD of a test view's coordinates, over the target's radius"},
      {"criterion", defaults.criterion, 0, 1, "it says yes to any smaller mismatch"},
      {"lapse", defaults.lapse, 0, 1, "share of trials answered at random"}};
  all.append_range(own);
  return all;
}

std::unique_ptr<Model> model_of(std::string name, Theory theory, const Parameters& parameters) {
  return std::make_unique<Recogniser>(std::move(name), theory, parameters);
}

}  // namespace yoke::views
