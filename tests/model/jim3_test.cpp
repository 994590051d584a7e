#include "model/jim3/jim3.hpp"

#include "model/jim3/attention.hpp"
#include "model/jim3/shape.hpp"
#include "tests/check.hpp"

namespace yoke::jim3 {
namespace {

/// Lines through points, in degrees with +y down.
using Line = std::vector<Spot>;
using Sketch = std::vector<Line>;
using Changes = std::vector<std::pair<std::string, std::string>>;

constexpr float kPixelsPerDegree = 24;
constexpr Screen kSmallScreen{480, 240, Centimetres{20}, Centimetres{57.3}, Hertz{60}};

Line box(float left, float top, float right, float bottom) {
  return {{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}};
}

Line arc(Spot centre, float radius, int from_deg = 0, int to_deg = 360) {
  Line line;
  for (int angle = from_deg; angle <= to_deg; angle += 10) {
    const float turn = static_cast<float>(angle) * kPi / 180;
    line.push_back(centre + Spot{std::cos(turn), std::sin(turn)} * radius);
  }
  return line;
}

/// A cone that hides part of the back edge of a brick.
Sketch cone_on_brick() {
  return {box(-2, 1, 1, 2),
          {{1, 2}, {2, 1}, {2, -0.2F}, {1, 1}},
          {{2, -0.2F}, {0.7F, -0.2F}},
          {{-0.4F, -0.2F}, {-1, -0.2F}, {-2, 1}},
          {{0.15F, -2}, {0.85F, 0.3F}, {0.15F, 0.5F}, {-0.55F, 0.3F}, {0.15F, -2}}};
}

Sketch flag() { return {box(-1.6F, -2, -1.2F, 2), {{-1.2F, -1.8F}, {2, -0.9F}, {-1.2F, 0}}}; }
Sketch pan() { return {arc({-1, 0}, 1), {{0, -0.2F}, {2, -0.2F}, {2, 0.2F}, {0, 0.2F}}}; }
Sketch van() { return {box(-2, -1, 2, 0.6F), box(0.8F, -0.7F, 1.7F, 0), arc({-1, 1.1F}, 0.5F)}; }

struct Pose {
  float x = 0;
  float scale = 1;
  bool mirrored = false;
};

void ink(const Sketch& sketch, Pose pose, Patch& patch) {
  const auto place = [&](Spot spot) {
    const Spot posed = Spot{pose.mirrored ? -spot.x : spot.x, spot.y} * pose.scale;
    return (posed + Spot{pose.x, 0}) * kPixelsPerDegree + Spot{240, 120};
  };
  const float half_width = 0.035F * kPixelsPerDegree * pose.scale;
  for (const Line& line : sketch) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Spot from = place(line[i - 1]);
      const Spot step = place(line[i]) - from;
      const auto pixel = [](Spot at) { return Rect{int(at.x) - 3, int(at.y) - 3, 7, 7}; };
      const Rect near = overlap(patch.rect, enclose(pixel(from), pixel(from + step)));
      for (int y = near.y; y < near.bottom(); ++y) {
        for (int x = near.x; x < near.right(); ++x) {
          const Spot away = centre_of_cell(x, y) - from;
          const float distance = length(away - step * ramp(dot(away, step), 0, dot(step, step)));
          float& light = *patch.at(0, x, y);
          light = std::min(light, ramp(distance, half_width - 0.5F, half_width + 0.5F));
        }
      }
    }
  }
}

Picture picture_of(const std::vector<std::pair<Sketch, Pose>>& sketches) {
  const Rect rect{60, 40, 360, 160};
  Patch patch{rect, std::vector<float>(rect.area(), 1)};
  for (const auto& [sketch, pose] : sketches) ink(sketch, pose, patch);
  return {Light::grey(1), {patch}};
}

Picture picture_of(const Sketch& sketch, Pose pose = {}) { return picture_of({{sketch, pose}}); }

Parse parse_of(const Sketch& sketch, Pose pose = {}) {
  return parse_figure(whole_figure(picture_of(sketch, pose), kSmallScreen).at(0).ink);
}

float distance(const Pattern& a, const Pattern& b) {
  float sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return std::sqrt(sum);
}

Presentation trial_of(const Picture& before, const Picture& timed, double clock_s = 0) {
  const auto still = [](const Picture& picture) {
    return [kept = std::make_shared<const Picture>(picture)](Frames) { return kept; };
  };
  return {.screen = kSmallScreen,
          .clock = Seconds{clock_s},
          .intervals = {{.film = still(before), .frames = Frames{2}},
                        {.film = still(timed), .timed = true}}};
}

/// A box on the left, then one sketch in it and another on the right.
Presentation prime_of(const Sketch& cued, const Sketch& other, bool mirrored = false) {
  const std::pair<Sketch, Pose> frame{{box(-2.5F, -2.5F, 2.5F, 2.5F)}, {-4}};
  return trial_of(picture_of({frame}),
                  picture_of({frame, {cued, {-4, 1, mirrored}}, {other, {4, 1, mirrored}}}));
}

class Pupils {
 public:
  explicit Pupils(const Changes& changes = {})
      : model_(jim3_sheet().make(resolve_parameters(jim3_sheet(), changes))) {}

  /// Each is the same subject, just after studying.
  std::unique_ptr<Observer> fresh() {
    static const Briefing briefing{.question = {{"cone", "flag", "pan", "van"}},
                                   .examples = {{picture_of(cone_on_brick()), "cone"},
                                                {picture_of(flag()), "flag"},
                                                {picture_of(pan()), "pan"},
                                                {picture_of(van()), "van"}},
                                   .screen = kSmallScreen};
    auto observer = model_->observer(hash_of(1));
    observer->study(briefing);
    return observer;
  }

  /// The iterations that `prime` saves in naming the flag, over a prime with no flag in it.
  double priming(const Presentation& prime, double lag_s = 3) {
    const auto probe_after = [&](const Presentation& first) {
      const auto observer = fresh();
      observer->respond(first);
      return observer->respond(trial_of({}, picture_of(flag()), lag_s)).model_time.value();
    };
    return probe_after(prime_of(van(), van())) - probe_after(prime);
  }

 private:
  std::unique_ptr<Model> model_;
};

TEST_CASE("jim3 parts a cone from the three faces of the brick that it stands on", "[unit]") {
  const Parse parse = parse_of(cone_on_brick());
  const auto count = [&](VertexKind kind) {
    return std::ranges::count(parse.vertices, kind, &Vertex::kind);
  };
  CHECK(count(VertexKind::fork) == 1);
  CHECK(count(VertexKind::arrow) == 3);
  CHECK(count(VertexKind::tee) == 2);
  REQUIRE(parse.geons.size() == 2);
  CHECK(parse.geons[0].surfaces.size() == 3);

  const Pattern brick = independent_units(parse, 0b01);
  const Pattern cone = independent_units(parse, 0b10);
  CHECK(cone[Independent::above] > 5 * cone[Independent::below]);
  CHECK(cone[Independent::expanding] > 0.8);
  CHECK(brick[Independent::larger] > 2 * brick[Independent::smaller]);
  CHECK(brick[Independent::straight_section] > 0.8);
}

TEST_CASE("jim3 gives plain surfaces the attributes that the paper defines", "[unit]") {
  const auto has = [](const Line& outline, const std::vector<Surface::Unit>& units) {
    const Parse parse = parse_of({outline});
    REQUIRE(parse.surfaces.size() == 1);
    for (const Surface::Unit unit : units) {
      INFO(unit);
      CHECK(parse.surfaces[0].units[unit] > 0.6);
    }
  };
  using enum Surface::Unit;
  has(arc({}, 2), {elliptical, convex, straight_axis, planar});
  has(box(-2, -1, 2, 1), {non_elliptical, parallel, straight_axis, truncated, planar});
  has({{-2, -0.7F}, {2, 0}, {-2, 0.7F}, {-2, -0.7F}}, {expanding, pointed});
  has({{-2, -1}, {0, -0.3F}, {2, -1}, {2, 1}, {0, 0.3F}, {-2, 1}, {-2, -1}}, {concave, truncated});
  Line band = arc({}, 2, 30, 150);
  const Line inner = arc({}, 1.3F, 30, 150);
  band.insert(band.end(), inner.rbegin(), inner.rend());
  band.push_back(band.front());
  has(band, {curved_axis, non_planar});
}

TEST_CASE("jim3 closes a small gap in a contour, and keeps an open line as a stroke", "[unit]") {
  const auto area_with_gap = [](float gap) {
    const Sketch open{{{gap / 2, -2}, {2, -2}, {2, 2}, {-2, 2}, {-2, -2}, {-gap / 2, -2}}};
    return parse_of(open).geons.at(0).area;
  };
  CHECK(area_with_gap(0.1F) == Approx(area_with_gap(0)).epsilon(0.02));
  CHECK(area_with_gap(2) < area_with_gap(0) / 5);
}

TEST_CASE("jim3's geons fire together at first, and apart only under attention", "[unit]") {
  const std::size_t geons = GENERATE(2, 3, 5);
  for (const float attention : {0.0F, 1.0F}) {
    Oscillators oscillators(geons, attention, hash_of(geons));
    CHECK(oscillators.step().count() == geons);
    Firing alone;
    for (int iteration = 0; iteration < 40; ++iteration) {
      const Firing firing = oscillators.step();
      if (firing.count() == 1) alone |= firing;
    }
    CHECK(alone.count() == (attention == 0 ? 0 : geons));
  }
}

TEST_CASE("jim3's surface map sees a reflection, and its geon units do not", "[unit]") {
  const Parse studied = parse_of(flag());
  const Parse moved = parse_of(flag(), {3.3F, 1.4F});
  const Parse mirrored = parse_of(flag(), {.mirrored = true});
  CHECK(distance(surface_map(studied, 0b11), surface_map(moved, 0b11)) < 0.1);
  CHECK(distance(surface_map(studied, 0b11), surface_map(mirrored, 0b11)) > 0.5);
  CHECK(distance(independent_units(studied, 0b01), independent_units(mirrored, 0b01)) < 0.1);
}

TEST_CASE("jim3 names a moved or scaled drawing as fast, and a mirrored one slower", "[unit]") {
  Pupils pupils;
  // The fixation cross lies where the drawing's own strokes will.
  const Picture cross = picture_of(Sketch{{{-0.3F, 0}, {0.3F, 0}}, {{0, -0.3F}, {0, 0.3F}}});
  const auto time = [&](Pose pose) {
    const Response response = pupils.fresh()->respond(trial_of(cross, picture_of(pan(), pose)));
    CHECK(response.answer == "pan");
    return response.model_time.value();
  };
  CHECK(time({.x = -3.9F}) == Approx(time({})).epsilon(0.05));
  CHECK(time({.scale = 1.5F}) == Approx(time({})).epsilon(0.05));
  CHECK(time({.mirrored = true}) > 1.1 * time({}));
}

TEST_CASE("jim3 names the cued drawing, and explains the trial without changing it", "[unit]") {
  Pupils pupils;
  CHECK(pupils.fresh()->respond(prime_of(van(), flag())).answer == "van");
  const auto [response, explanation] = pupils.fresh()->explain(prime_of(flag(), van()));
  CHECK(response.answer == "flag");
  CHECK(response.model_time == pupils.fresh()->respond(prime_of(flag(), van())).model_time);
  CHECK(explanation.images.size() == 2);
  const auto& [name, trace] = explanation.charts.at(1).traces.at(0);
  CHECK(name == "flag");
  CHECK(trace.size() == response.model_time);
  CHECK(trace.back() >= 0.5);
}

TEST_CASE("jim3's priming follows the paper's figures 8 and 10, from 6s and synchrony", "[unit]") {
  const Presentation attended = prime_of(flag(), van());
  const Presentation reflected = prime_of(flag(), van(), true);
  const Presentation ignored = prime_of(van(), flag());
  Pupils whole;
  CHECK(whole.priming(attended) > whole.priming(reflected) + 2);
  CHECK(whole.priming(reflected) > 2);
  CHECK(whole.priming(ignored) > 2);
  CHECK(whole.priming(prime_of(van(), flag(), true)) == Approx(0).margin(1));

  constexpr double kMinutesLater = 300;
  CHECK(whole.priming(attended, kMinutesLater) > 2);
  CHECK(whole.priming(attended, kMinutesLater) ==
        Approx(whole.priming(reflected, kMinutesLater)).margin(1));
  CHECK(whole.priming(ignored, kMinutesLater) == Approx(0).margin(1));

  CHECK(Pupils(Changes{{"holistic", "0"}}).priming(ignored) == Approx(0).margin(1));
  CHECK(Pupils(Changes{{"synchrony", "0"}}).priming(reflected) == Approx(0).margin(1));
}

TEST_CASE("jim3 answers whatever it is shown, and refuses to study nothing", "[unit]") {
  Patch noise{{0, 0, 480, 240}, {}};
  Random random(hash_of(1));
  for (std::size_t i = 0; i < 3 * noise.rect.area(); ++i) {
    noise.light.push_back(static_cast<float>(random.below(2)));
  }
  const Light white = Light::grey(1);
  Pupils pupils;
  for (const Picture& picture :
       {Picture{white}, Picture{white, {noise}}, Picture{white, {{{0, 0, 1, 1}, {0}}}},
        Picture{white, {{{0, 9, 480, 1}, std::vector<float>(480)}}}}) {
    CHECK(pupils.fresh()->explain(trial_of({}, picture)).first.answer.has_value());
    CHECK(pupils.fresh()->respond(trial_of(picture, picture)).detail == Mentions{"\"figures\":0"});
  }

  const auto model = jim3_sheet().make(resolve_parameters(jim3_sheet(), {}));
  const auto study = [&](std::vector<Example> examples) {
    model->observer({})->study(
        {.question = {{"fog"}}, .examples = std::move(examples), .screen = kSmallScreen});
  };
  CHECK(refusal([&] { study({}); }) == Mentions{"learns the names from pictures"});
  CHECK(refusal([&] { study({{Picture{white}, "fog"}}); }) == Mentions{"'fog'"});
}

}  // namespace
}  // namespace yoke::jim3
