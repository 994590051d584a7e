#include "paradigms/situations/sketch.hpp"

#include <algorithm>

#include "stimuli/srgb.hpp"

namespace yoke::situations {
namespace {

constexpr double kOutline = 0.0024;  // Of the scene's height.

std::vector<Spot> corners_of(Spot low, Spot high) {
  return {low, {high.x, low.y}, high, {low.x, high.y}};
}

}  // namespace

Paint shaded(Paint paint, double gain) {
  Paint result = 0;
  for (const int shift : {16, 8, 0}) {
    result |= static_cast<Paint>(std::min(255.0, (paint >> shift & 0xFF) * gain)) << shift;
  }
  return result;
}

std::vector<Spot> oval(Spot centre, double across, double up) {
  constexpr int kCorners = 20;
  std::vector<Spot> corners;
  for (int i = 0; i < kCorners; ++i) {
    const double angle = 2 * std::numbers::pi * i / kCorners;
    corners.push_back(centre + Spot{across * std::cos(angle), up * std::sin(angle)});
  }
  return corners;
}

/// Every capsule winds the same way, so those of one part join without holes.
Sketch::Ring Sketch::capsule(Knot from, Knot to, double margin) const {
  const Spot axis = stance_(to.at) - stance_(from.at);
  const double length = std::hypot(axis.x, axis.y);
  const Spot along = length > 0 ? axis * (1 / length) : Spot{1, 0};
  Spot spoke{along.y, -along.x};
  Ring ring;
  for (const Knot& end : {to, from}) {
    const double radius = end.radius * stance_.scale + margin;
    const int steps = std::clamp(static_cast<int>(radius * 400), 2, 12);
    const Spot turn{std::cos(std::numbers::pi / steps), std::sin(std::numbers::pi / steps)};
    for (int i = 0; i <= steps; ++i) {
      if (i > 0) spoke = Spot{spoke.x, spoke.y} * turn.x + Spot{-spoke.y, spoke.x} * turn.y;
      ring.push_back(stance_(end.at) + spoke * radius);
    }
  }
  return ring;
}

void Sketch::chain(const std::vector<Knot>& knots, double margin, Paint paint) {
  Part& part = parts_.emplace_back(Part{{}, paint});
  for (std::size_t i = knots.size() > 1 ? 1 : 0; i < knots.size(); ++i) {
    part.rings.push_back(capsule(knots[i > 0 ? i - 1 : 0], knots[i], margin));
  }
}

void Sketch::line(const std::vector<Knot>& knots, Paint paint) { chain(knots, 0, paint); }

void Sketch::limb(const std::vector<Knot>& knots, Paint paint) {
  chain(knots, kOutline, kInk);
  line(knots, paint);
}

void Sketch::puffs(const std::vector<Knot>& discs, Paint paint) {
  for (const double margin : {kOutline, 0.0}) {
    Part& part = parts_.emplace_back(Part{{}, margin > 0 ? shaded(paint, 0.6) : paint});
    for (const Knot& disc : discs) part.rings.push_back(capsule(disc, disc, margin));
  }
}

void Sketch::patch(const std::vector<Spot>& corners, Paint paint) {
  Ring ring(corners.size());
  std::ranges::transform(corners, ring.begin(), stance_);
  parts_.push_back({{std::move(ring)}, paint});
}

void Sketch::plate(const std::vector<Spot>& corners, Paint paint) {
  std::vector<Knot> edge{{corners.back()}};
  for (const Spot corner : corners) edge.push_back({corner});
  chain(edge, kOutline, kInk);
  patch(corners, paint);
}

void Sketch::slab(Spot low, Spot high, Paint paint) { plate(corners_of(low, high), paint); }

void Sketch::band(Spot low, Spot high, Paint paint) { patch(corners_of(low, high), paint); }

void Sketch::add(const Sketch& other) { parts_.append_range(other.parts_); }

void Sketch::shift(Spot by) {
  stance_.origin = stance_.origin + by;
  for (Part& part : parts_) {
    for (Ring& ring : part.rings) {
      for (Spot& spot : ring) spot = spot + by;
    }
  }
}

SceneBox Sketch::box() const {
  Spot low{HUGE_VAL, HUGE_VAL};
  Spot high{-HUGE_VAL, -HUGE_VAL};
  for (const Part& part : parts_) {
    for (const Ring& ring : part.rings) {
      for (const Spot spot : ring) {
        low = {std::min(low.x, spot.x), std::min(low.y, spot.y)};
        high = {std::max(high.x, spot.x), std::max(high.y, spot.y)};
      }
    }
  }
  return {low.x, 1 - high.y, high.x - low.x, high.y - low.y};
}

void Sketch::draw(Point centre, Degrees width, Scene& scene) const {
  constexpr double kThinnest = 0.004;  // A leash, which is the thinnest thing that must be seen.
  const Degrees height = width / kSceneWidth;
  const auto& lights = srgb_lights();
  for (const auto& [rings, paint] : parts_) {
    Shape shape{{},
                {lights[paint >> 16], lights[paint >> 8 & 0xFF], lights[paint & 0xFF]},
                height * kThinnest};
    for (const Ring& ring : rings) {
      std::ranges::transform(ring, shape.outlines.emplace_back(ring.size()).begin(), [&](Spot s) {
        return centre + Point{height * (std::clamp(s.x, 0.0, kSceneWidth) - kSceneWidth / 2),
                              height * (std::clamp(s.y, 0.0, 1.0) - 0.5)};
      });
    }
    scene.elements.emplace_back(std::move(shape));
  }
}

}  // namespace yoke::situations
